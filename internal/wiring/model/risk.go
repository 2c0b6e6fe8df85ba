package model

import (
	"cmp"
	"slices"

	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/exec"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// risk notes that something goes wrong at the current call where when holds.
func (m *tracer) risk(kind trace.RiskKind, key typekey.Key, when cond.Cond) *trace.Risk {
	r := &trace.Risk{Event: m.Now(0), Kind: kind, Key: key, Item: m.current().item}
	r.Waits = m.waitsSince()
	r.Happens, r.Doubt = m.Holds(when, m.PC)
	if r.Happens == trace.Maybe && m.FollowsRefusal(m.And(when, m.PC)) && !m.FollowsRefusal(m.PC) {
		r.Happens, r.Doubt = trace.No, nil // the refusal has a finding or a doubt of its own
	}
	m.Risks = append(m.Risks, r)
	return r
}

// misuse notes that the runtime panics or refuses where when holds. what says why, and after a semicolon what to do.
func (m *tracer) misuse(when cond.Cond, what string) *trace.Risk {
	r := m.risk(trace.Misuse, "", when)
	r.Text = what
	if r.Happens == trace.Yes && m.Recovers(m.Began()-1) {
		mayBeMeant(r)
	}
	return r
}

// refuseNil notes that the runtime panics or refuses where v is nil.
func (m *tracer) refuseNil(v value, noun string) {
	m.misuse(m.knownNil(v, ""), noun+" is nil; give it a value first")
}

// knownNil returns where v, of type t, is nil or holds a nil, as far as source shows. An empty t is one that can be nil.
func (m *tracer) knownNil(v value, t typekey.Key) cond.Cond {
	return m.Where(v, func(v value) cond.Cond {
		switch v := v.(type) {
		case domain.Zero:
			return cond.Of(t == "" || m.code.Nilable(t))
		case *domain.Box:
			return m.knownNil(v.Value, v.Type)
		case *domain.List:
			return v.NotNil.Not()
		case *domain.Unknown:
			// A function that fails returns nothing else, as a rule.
			if v.NilWith != nil && (t == "" || m.code.Nilable(t)) && m.May(m.IsNil(v.NilWith).Not()) {
				return m.And(m.IsNil(v.NilWith).Not(), m.IsNil(v))
			}
		}
		return cond.False
	})
}

// mayBeMeant makes a doubt of a panic for which the game seems to be ready.
func mayBeMeant(r *trace.Risk) {
	r.Happens, r.Doubt = trace.Maybe, &trace.Doubt{Place: r.Place(), Reason: "the call panics, which a deferred function may recover from", Remedy: "test for the cause first, as service.Get does"}
}

// conclude keeps a risk certain only if it is so each time that its point of
// the program is reached, and whatever was done to objects that are not known.
func (m *tracer) conclude() {
	type point struct {
		path        uint64
		at, listed  place.Place
		kind        trace.RiskKind
		key, system typekey.Key
		text        string
	}
	pointOf := func(r *trace.Risk, path uint64) point {
		step := cmp.Or(r.For, new(trace.Step))
		return point{path, r.Place(), step.Listed.Place(), r.Kind, r.Key, step.System.Type, r.Text}
	}
	m.doubtWaits()
	// The points at which all has gone well at least once, by their path and by any.
	spared := map[point]bool{}
	for _, r := range m.Risks {
		if r.Happens != trace.Yes {
			spared[pointOf(r, r.Path)], spared[pointOf(r, 0)] = true, true
		}
	}
	for _, r := range m.Risks {
		if r.Happens != trace.Yes {
			continue
		}
		if r.Kind == trace.Absent {
			r.Doubt = cmp.Or(m.strayClaims[r.Key], m.strayClaims[typekey.Unknown], m.Blinded, m.registeredBySibling(r), m.registeredMeanwhile(r))
		}
		if r.Kind == trace.Taken {
			_, _, r.Doubt = m.Together(r.Claims[0].Event, r.Event)
		} else {
			r.Doubt = cmp.Or(r.Doubt, m.Chosen(r.Event), m.skipped(r))
		}
		// Where a call has become a task, the later times that it is reached have another path.
		path := r.Path
		if slices.ContainsFunc(r.Stack(), func(c *trace.Call) bool { return m.Handed[c.Node] }) {
			path = 0
		}
		if r.Doubt == nil && spared[pointOf(r, path)] {
			r.Doubt = &trace.Doubt{Place: r.Place(), Reason: "it depends on when this runs, or how often", Remedy: trace.InSetUp}
		}
		if r.Doubt != nil {
			r.Happens = trace.Maybe
		}
	}
	for _, c := range m.Compositions {
		c.Doubt = cmp.Or(c.Doubt, m.strayUse, m.Blinded)
	}
	for _, l := range m.lookups {
		l.Optional = l.found.Used && !l.Required
	}
}

// skipped returns a doubt if a risk is in a method of a system that the loop may never call.
func (m *tracer) skipped(r *trace.Risk) *trace.Doubt {
	if r.Call == nil || !r.InTask() {
		return nil
	}
	method := r.Stack()[0].In.Name
	if isGated, isHook := m.hooks[method]; isGated || isHook && method.Last() == "Draw" && m.Whole() && !m.Draws() {
		return &trace.Doubt{Place: r.Place(), Reason: "the loop may never call " + method.Short("")}
	}
	return nil
}

// registeredMeanwhile returns a doubt if other code registers a service that a goroutine lacks.
// A goroutine's run is traced in one piece, but it may have made the registry, and then waited for that.
func (m *tracer) registeredMeanwhile(r *trace.Risk) *trace.Doubt {
	if r.Concurrent && slices.ContainsFunc(m.Claims, func(c *trace.Claim) bool {
		return c.Key == r.Key && c.Start != r.Start && slices.Contains(r.Registries, c.Registry)
	}) {
		return &trace.Doubt{Place: r.Place(), Reason: "other code may register it while this goroutine waits"}
	}
	return nil
}

// registeredBySibling returns a doubt if a service that one package lacks as it is initialised
// comes from the initialisation of another, which Go may as well run first.
func (m *tracer) registeredBySibling(r *trace.Risk) *trace.Doubt {
	initialises := func(c *trace.Call) (path string, ok bool) {
		if c == nil {
			return "", false
		}
		root := c.Stack()[0].In
		return root.Name.Package(), root.Kind == ir.Init || root.Kind == ir.Variable
	}
	here, early := initialises(r.Call)
	for _, c := range m.Claims {
		if !early || c.Key != r.Key {
			continue
		}
		if there, ok := initialises(c.Call); ok && there != here && !m.code.Imports(there, here) {
			return &trace.Doubt{Place: c.Place(), Reason: exec.InitOrder}
		}
	}
	return nil
}
