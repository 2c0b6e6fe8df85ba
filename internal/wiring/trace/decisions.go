package trace

import (
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// Decisions holds the variables of a trace's conditions, and answers questions about its events.
//
// Every real run gives each decision some value, but not every assignment of values is
// a real run. So what the conditions imply is true, and what they only allow is a doubt.
type Decisions struct {
	cond.Space
	Stops []Stop // in order of time

	muddles  []muddle
	causes   []Cause     // of each variable, from 1
	refusals []cond.Cond // that each error of the runtime is not nil
	Serious  bool        // the cause of some variable is [Lost]
}

// A Stop is a call that is not followed, and so may end the program.
type Stop struct {
	Time    int
	When    cond.Cond
	Cause   Cause
	Awaited func() bool // whether the game uses what the call returns, and so expects it to
}

// A muddle is a span of the trace that a real run may go through in another order.
type muddle struct {
	from, to int
	why      Cause
}

// Muddle notes one, whose events are then never certain.
func (d *Decisions) Muddle(from, to int, why Cause) {
	d.muddles = append(d.muddles, muddle{from, to, why})
}

func (d *Decisions) muddled(e Event) *Doubt {
	for _, m := range d.muddles {
		if m.from <= e.Time && e.Time <= m.to {
			return m.why.Doubt()
		}
	}
	return nil
}

// Decide returns a new decision, which goes above the given variable in the order.
func (d *Decisions) Decide(why Cause, above cond.Var) (cond.Var, cond.Cond) {
	v, c := d.New(above)
	d.causes = append(d.causes, make([]Cause, int(v)+1-len(d.causes))...)
	d.causes[v], d.Serious = why, d.Serious || why.Kind == Lost
	if why.Kind == Refusal {
		d.refusals = append(d.refusals, c)
	}
	return v, c
}

// Made returns how many decisions there are.
func (d *Decisions) Made() int { return len(d.causes) }

// gravest returns the cause that best explains why c is not constant.
func (d *Decisions) gravest(c cond.Cond) (worst Cause) {
	for _, v := range d.Support(c) {
		why := Cause{Kind: Lost, Reason: "its conditions are too tangled to compare"}
		if !d.Vague(v) {
			why = d.causes[v]
		}
		if why.Kind >= worst.Kind {
			worst = why
		}
	}
	return worst
}

// Holds says whether c holds whenever known does, and if it may, why that is all that can be said.
func (d *Decisions) Holds(c, known cond.Cond) (Answer, *Doubt) {
	switch {
	case d.And(known, c) == cond.False:
		return No, nil
	case d.Implies(known, c):
		return Yes, nil
	}
	return Maybe, d.gravest(d.Given(c, known)).Doubt()
}

// due returns the condition that e happens or is excused: the program has ended,
// or a function that was running at the given time has returned an error.
func (d *Decisions) due(e Event, time int) cond.Cond {
	excused := e.Ended
	for c := e.Call; c != nil; c = c.Parent {
		if c.Began <= time {
			excused = d.Or(excused, c.Failed)
		}
	}
	return d.Or(e.When, excused)
}

// Chosen returns a doubt if whether e happens at all is decided by code that could
// not be worked out. That may be a filter, which lets through only what is right.
func (d *Decisions) Chosen(e Event) *Doubt {
	if doubt := d.muddled(e); doubt != nil || !d.Serious {
		return doubt
	}
	if why := d.gravest(d.Given(d.due(e, e.Time), e.Start)); why.Kind == Lost {
		return why.Doubt()
	}
	return nil
}

// Always reports whether later happens whenever earlier does, unless something fails in between.
func (d *Decisions) Always(earlier, later Event) bool {
	return d.And(earlier.When, later.When) != cond.False && d.Implies(earlier.When, d.due(later, earlier.Time))
}

// Together says whether events all happen in one run. Yes means that one of them
// never happens without all the others, and culprit is the index of the last such.
func (d *Decisions) Together(events ...Event) (a Answer, culprit int, doubt *Doubt) {
	all, some := cond.True, cond.False
	for _, e := range events {
		all, some = d.And(all, e.When), d.Or(some, e.When)
	}
	if all == cond.False {
		return No, 0, nil
	}
	for i, e := range slices.Backward(events) {
		mayLack := func(other Event) bool {
			return !d.Implies(e.When, other.When) && (other.Before(e) || !d.Always(e, other))
		}
		if slices.ContainsFunc(events, mayLack) {
			continue
		}
		if doubt := d.unsure(e, events); doubt != nil {
			return Maybe, i, doubt
		}
		return Yes, i, nil
	}
	return Maybe, len(events) - 1, d.gravest(d.Given(all, some)).Doubt()
}

// FollowsRefusal reports whether c holds only where the runtime has refused something.
func (d *Decisions) FollowsRefusal(c cond.Cond) bool {
	for _, refused := range d.refusals {
		c = d.And(c, refused.Not())
	}
	return c == cond.False
}

// unsure returns a doubt if e may be held back, just when the others have
// happened, by something that the interpreter does not see through.
func (d *Decisions) unsure(e Event, others []Event) *Doubt {
	if d.FollowsRefusal(e.When) {
		return &Doubt{Place: e.Place(), Reason: "it runs only after the runtime has refused something"}
	}
	for _, other := range others {
		if why := d.gravest(d.Given(d.due(e, other.Time), other.When)); why.Kind >= Timing {
			return why.Doubt()
		}
		sameCallback := func(c *Call) bool { return c.Node == e.Stack()[0].Node }
		if e.InTask() && e.Start != other.Start && slices.ContainsFunc(other.Stack(), sameCallback) {
			return &Doubt{Place: e.Place(), Reason: "this callback may run more than once", Remedy: InSetUp}
		}
		if doubt := d.stopBetween(e, other); doubt != nil {
			return doubt
		}
	}
	return d.muddled(e)
}

// stopBetween returns a doubt if the branch that first is in may end the program, and so exclude second.
func (d *Decisions) stopBetween(first, second Event) *Doubt {
	if d.Implies(second.When, first.When) {
		return nil
	}
	for _, s := range d.Stops {
		between := first.Time <= s.Time && s.Time < second.Time
		if between && !s.Awaited() && d.Implies(first.When, s.When) && !d.Implies(second.When, s.When) {
			return s.Cause.Doubt()
		}
	}
	return nil
}
