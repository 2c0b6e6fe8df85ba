package interp

import (
	"cmp"
	"maps"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A cause says why something is not known.
type cause struct {
	kind   causeKind
	in     *ir.Func
	node   *ir.Node
	reason string
	at     *Doubt // instead of the above
}

type causeKind uint8

const (
	input   causeKind = iota // it comes from outside, or from gameplay: it may really be anything
	refusal                  // it is an error of the runtime, which only wrong wiring causes
	timing                   // it depends on which tasks or rounds have run
	lost                     // source decides it, but the interpreter cannot work it out
)

// inSetUp is the remedy for a doubt about timing.
const inSetUp = "do it in set-up, or where the scene is loaded"

func (c cause) doubt() *Doubt {
	if c.at != nil {
		return c.at
	}
	d := &Doubt{Reason: c.reason}
	if c.in != nil {
		d.Place = c.in.Place(c.node)
	}
	switch c.kind {
	case timing:
		d.Remedy = inSetUp
	case lost:
		d.Remedy = "write it out where vixvet can follow it"
	}
	return d
}

// decisions holds the variables of a trace's conditions.
type decisions struct {
	space    cond.Space
	causes   []cause   // of each variable, from 1
	accepted cond.Cond // that the runtime refuses nothing
	serious  bool      // some variable is lost
	stops    []stop    // in order of time
}

// A stop is a call that is not followed, and so may end the program.
type stop struct {
	time   int
	when   cond.Cond
	cause  cause
	result *unknown
}

// isAwaited reports whether the game tests what the call returns, and so expects it to.
func (s stop) isAwaited() bool {
	return s.result.tests != nil || slices.ContainsFunc(slices.Collect(maps.Values(s.result.parts)), func(u *unknown) bool { return u.tests != nil })
}

// because returns a cause that stands where the interpreter is.
func (m *machine) because(kind causeKind, reason string) cause {
	return cause{kind: kind, in: m.in, node: m.node, reason: reason}
}

// decide returns a new decision.
func (m *machine) decide(why cause) cond.Cond {
	if why.kind == input || why.kind == refusal {
		why = m.because(why.kind, "it depends on this condition")
	}
	v, c := m.space.New(m.cursor)
	m.causes = append(m.causes, make([]cause, int(v)+1-len(m.causes))...)
	m.causes[v], m.cursor = why, v
	m.serious = m.serious || why.kind == lost
	if why.kind == refusal {
		m.refusals = append(m.refusals, c)
	}
	return c
}

func (d *decisions) causeOf(v cond.Var) cause {
	if d.space.Vague(v) {
		return cause{kind: lost, reason: "its conditions are too tangled to compare"}
	}
	return d.causes[v]
}

// gravest returns the cause that best explains why c is not constant.
func (d *decisions) gravest(c cond.Cond) cause {
	var worst cause
	for _, v := range d.space.Support(c) {
		if why := d.causeOf(v); why.kind >= worst.kind {
			worst = why
		}
	}
	return worst
}

// And returns the conjunction of two of the trace's conditions.
func (d *decisions) And(a, b cond.Cond) cond.Cond { return d.space.And(a, b) }

// Or returns their disjunction.
func (d *decisions) Or(a, b cond.Cond) cond.Cond { return d.space.Or(a, b) }

// Holds says whether c holds whenever known does, and if it may, why that is all that can be said.
func (d *decisions) Holds(c, known cond.Cond) (Answer, *Doubt) {
	switch {
	case d.space.And(known, c) == cond.False:
		return No, nil
	case d.space.Implies(known, c):
		return Yes, nil
	}
	return Maybe, d.gravest(d.space.Given(c, known)).doubt()
}

// excused returns when e does not happen because the program has ended, or
// because a function that was running at the given time has returned an error.
func (d *decisions) excused(e Event, time int) cond.Cond {
	excused := e.ended
	for c := e.Call; c != nil; c = c.Parent {
		if c.began <= time {
			excused = d.space.Or(excused, c.failed)
		}
	}
	return excused
}

// Chosen returns a doubt if whether e happens at all is decided by code that could
// not be worked out. That may be a filter, which lets through only what is right.
func (d *decisions) Chosen(e Event) *Doubt {
	if !d.serious {
		return nil
	}
	if why := d.gravest(d.space.Given(d.space.Or(e.When, d.excused(e, e.time)), e.start)); why.kind == lost {
		return why.doubt()
	}
	return nil
}

// Always reports whether later happens whenever earlier does, unless something fails in between.
func (d *decisions) Always(earlier, later Event) bool {
	return d.space.And(earlier.When, later.When) != cond.False &&
		d.space.Implies(earlier.When, d.space.Or(later.When, d.excused(later, earlier.time)))
}

// Together says whether events all happen in one run. Yes means that one of them
// never happens without all the others, and culprit is the index of the last such.
func (d *decisions) Together(events ...Event) (a Answer, culprit int, doubt *Doubt) {
	all, some := cond.True, cond.False
	for _, e := range events {
		all, some = d.space.And(all, e.When), d.space.Or(some, e.When)
	}
	if all == cond.False {
		return No, 0, nil
	}
	for i, e := range slices.Backward(events) {
		if !slices.ContainsFunc(events, func(other Event) bool {
			return !d.space.Implies(e.When, other.When) && (other.time < e.time || !d.Always(e, other))
		}) {
			if doubt := d.unsure(e, events); doubt != nil {
				return Maybe, i, doubt
			}
			return Yes, i, nil
		}
	}
	return Maybe, len(events) - 1, d.gravest(d.space.Given(all, some)).doubt()
}

// unsure returns a doubt if e may be held back, just when the others have
// happened, by something that the interpreter does not see through.
func (d *decisions) unsure(e Event, others []Event) *Doubt {
	if d.space.And(e.When, d.accepted) == cond.False {
		return &Doubt{Place: e.Place(), Reason: "it runs only after the runtime has refused something"}
	}
	for _, other := range others {
		own := d.space.Given(d.space.Or(e.When, d.excused(e, other.time)), other.When)
		if why := d.gravest(own); why.kind >= timing {
			return why.doubt()
		}
		if e.InTask() && e.start != other.start && slices.ContainsFunc(other.Stack(), func(c *Call) bool { return c.Node == e.Stack()[0].Node }) {
			return &Doubt{Place: e.Place(), Reason: "this callback may run more than once", Remedy: inSetUp}
		}
		if doubt := d.stopBetween(e, other); doubt != nil {
			return doubt
		}
	}
	return nil
}

// stopBetween returns a doubt if the branch that first is in may end the program, and so exclude second.
func (d *decisions) stopBetween(first, second Event) *Doubt {
	if d.space.Implies(second.When, first.When) {
		return nil
	}
	i, _ := slices.BinarySearchFunc(d.stops, first.time, func(s stop, time int) int { return cmp.Compare(s.time, time) })
	for _, s := range d.stops[i:] {
		if s.time >= second.time {
			break
		}
		if !s.isAwaited() && d.space.Implies(first.When, s.when) && !d.space.Implies(second.When, s.when) {
			return s.cause.doubt()
		}
	}
	return nil
}
