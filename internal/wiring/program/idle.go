package program

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// Idle is what one program makes no use of, among the user's own packages that it
// links. It is a mistake only if no other program does either.
type Idle struct {
	Systems []*traits.System // nothing adds them
	Wasted  []Waste
	Edges   []IdleEdge
	Hooks   []IdleHook

	// Lists has, for each package, a place where one of its systems is listed. It is nil if Systems is.
	Lists map[string]place.Place

	// Spared are the places of the hooks and edges on which the program has no view.
	Spared []place.Place
}

// A Waste is a call that makes systems which then never run.
type Waste struct {
	At      place.Place
	Message string
	Cures   []string // the functions by which code of another build would make them run
}

// Place returns where the call stands.
func (w Waste) Place() place.Place { return w.At }

// An IdleEdge is an edge whose ends share no frame.
type IdleEdge struct {
	Owner  *traits.System
	Target typekey.Key
	Before bool
	At     place.Place
	Group  bool

	Unadded *traits.System // the target, if this program adds it nowhere
}

// Place returns where the edge is declared.
func (e IdleEdge) Place() place.Place { return e.At }

// An IdleHook is a method that neither a loop nor other code calls.
type IdleHook struct {
	Owner *traits.System
	traits.Hook
	Screens  []typekey.Key // on which the program draws
	DrawnAt  place.Place   // where it draws on the first
	Headless bool          // it draws on a screen, and the program has none
}

// Place returns where the method is declared.
func (h IdleHook) Place() place.Place { return h.Owner.At(h.File, h.Pos) }

// Meant reports whether a type says that it is meant to be in a frame: by a marker, a phase or an edge.
func Meant(s *traits.System) bool {
	return s.Marker == traits.Unmarked && (s.Phases != nil || s.Edges != nil) || s.Constructor != nil
}

// A census is what is known of the use that a program makes of its systems.
type census struct {
	*Model
	Idle

	systems   []*traits.System // of the user's own packages
	framed    map[symbol.Name]bool
	mentioned map[symbol.Name]bool // the marked functions that any code refers to, and so may call
	open      bool                 // some frame may hold systems that are not identified
}

// Idle returns what the program makes no use of.
func (m *Model) Idle() Idle {
	c := &census{Model: m, framed: map[symbol.Name]bool{}, mentioned: map[symbol.Name]bool{}}
	for _, r := range m.Records() {
		for _, name := range r.Mentions {
			c.mentioned[name] = true
		}
		for i := range r.Systems {
			if s := &r.Systems[i]; r.Module != "" && !s.Place().InTest() {
				c.systems = append(c.systems, s)
			}
		}
	}
	lists := map[string]place.Place{}
	c.open = m.Trace.Losses != nil || slices.ContainsFunc(m.Problems, func(p *Problem) bool { return p.Kind == Early && p.Batch == nil })
	for _, f := range m.Frames {
		for _, e := range f.entries {
			c.framed[originOf(e.System.Type)], c.open = true, c.open || e.doubt() != nil
			if e.Kind != trace.Declared {
				lists[originOf(e.System.Type).Package()] = e.Place()
			}
		}
		c.open = c.open || slices.ContainsFunc(f.Instances, func(f *trace.Frame) bool { return f.Doubt != nil })
	}
	if c.unadded(); c.Systems != nil {
		c.Lists = lists
	}
	if !c.open {
		c.wasted()
	}
	c.hooks()
	c.edges()
	return c.Idle
}

// makes reports whether the program may make a system of type t.
func (c *census) makes(t typekey.Key) bool {
	return c.framed[originOf(t)] || c.mentioned[originOf(t)] || c.reach().Makes(t) || c.open && (c.reach().funcs["reflect New"] || c.reach().funcs["reflect Zero"])
}

func (c *census) unadded() {
	named := map[symbol.Name]bool{}
	for _, s := range c.systems {
		for _, target := range slices.Concat(s.After, s.Before) {
			named[originOf(target)] = true
		}
	}
	for _, s := range c.systems {
		if (Meant(s) || s.Marker == traits.Unmarked && named[originOf(s.Type)]) && !c.makes(s.Type) && !c.dormant().Makes(s.Type) {
			c.Systems = append(c.Systems, s)
		}
	}
}

func (c *census) wasted() {
	for _, composition := range c.Compositions {
		if c.joinsNoFrame(composition) && !c.mayYetDo(runtimeapi.Compose, runtimeapi.AddComposedSystems, runtimeapi.Start, runtimeapi.Play) {
			c.Wasted = append(c.Wasted, Waste{composition.Place(), "the composition is built, but its systems join no frame; pass it to App.Compose, or call its AddSystems", []string{"Compose", "AddSystems"}})
			c.open = true // the edges of its systems are the same mistake
		}
	}
	c.closedUnrun()
	c.neverSimulated()
}

// closedUnrun finds the calls that add systems which a Load then always closes, and which run nowhere else.
func (c *census) closedUnrun() {
	if slices.ContainsFunc(c.Trace.Runs, func(r trace.Run) bool { return r.Simulates && r.Task.Goroutines() > 0 }) {
		return // frames may run at any time
	}
	isCut := func(f *trace.Frame, s *trace.Step) bool { return f.Cut != nil && c.Trace.Always(s.Event, *f.Cut) }
	runs := map[string]bool{}
	for _, f := range c.Trace.Frames {
		for _, s := range f.Steps {
			runs[nameOf(s.System)] = runs[nameOf(s.System)] || !isCut(f, s)
		}
	}
	for _, f := range c.Trace.Frames {
		var names []string
		var first *trace.Step
		for _, s := range f.Steps {
			if name := nameOf(s.System); !runs[name] && !s.Lacks() && !c.dormant().Makes(s.System.Type) && !slices.Contains(names, name) {
				names, first = append(names, name), cmp.Or(first, s)
			}
		}
		if first == nil {
			continue
		}
		so, cure := "they never do", "list them in the scene, or add them after it is loaded"
		if len(names) == 1 {
			so, cure = "it never does", "list it in the scene, or add it after that is loaded"
		}
		if first.Batch != nil {
			cure = "mark them //vixen:system and list them in the scene, or use AddEach for Load"
		}
		at := c.entry(first).Place()
		if first.Item != nil {
			at, cure = first.Place(), "add the composition's systems after it"
		}
		c.Wasted = append(c.Wasted, Waste{at, fmt.Sprintf("the Load at %s closes %s before any frame has run, so %s; %s",
			f.Cut.Place(), spell.Some(names, 3), so, cure), nil})
	}
}

// neverSimulated finds the loops that are drawn, and have systems to update, but for which nothing calls Simulate or Frame.
func (c *census) neverSimulated() {
	for _, drawn := range c.Trace.Runs {
		// A loop that a task makes has another number in each run, so only the place where it is made tells them apart.
		simulated := func(r trace.Run) bool {
			return r.Simulates && (r.Loop == 0 || c.madeAt(r.Loop) == c.madeAt(drawn.Loop))
		}
		updates := func(f *Frame) bool {
			return f.Instances[0].Loop == drawn.Loop && slices.ContainsFunc(f.Running, func(e *Entry) bool { return e.Order.Phase <= order.LateUpdate })
		}
		if drawn.Draws && !drawn.Simulates && drawn.Loop != 0 && !slices.ContainsFunc(c.Trace.Runs, simulated) && slices.ContainsFunc(c.Frames, updates) &&
			!c.mayYetDo(runtimeapi.Simulate, runtimeapi.RunFrame) {
			c.Wasted = append(c.Wasted, Waste{drawn.Place(), "the loop is drawn, but nothing calls its Simulate or Frame, so none of its systems is ever updated; call Simulate in each tick",
				[]string{"Simulate", "Frame"}})
			return
		}
	}
}

// madeAt returns where a loop's first frame begins.
func (c *census) madeAt(loop int) place.Place {
	for _, f := range c.Trace.Frames {
		if f.Loop == loop {
			return f.Start.Place()
		}
	}
	return place.Place{}
}

func (c *census) joinsNoFrame(composition *Composition) bool {
	some := false
	for _, module := range composition.Modules {
		for _, item := range module.Items {
			if item.Kind == runtimeapi.ModuleSystem && c.framed[originOf(item.System.Type)] {
				return false
			}
			some = some || item.Kind == runtimeapi.ModuleSystem
		}
	}
	return some && !slices.ContainsFunc(c.Compositions, func(other *Composition) bool { return other.Joined && other.Node == composition.Node })
}

func (c *census) hooks() {
	for _, s := range c.systems {
		for _, h := range s.Hooks {
			switch hook := (IdleHook{s, h, c.Trace.Screens, c.Trace.DrawnAt, h.Screen != "" && !c.Trace.Draws() && slices.ContainsFunc(c.Trace.Runs, func(r trace.Run) bool { return r.Simulates })}); {
			case h.File == "" || c.loopCalls(h) || c.called(s, h):
			case s.Func && !c.framed[originOf(s.Type)]:
				c.Spared = append(c.Spared, hook.Place())
			case h.Screen != "" && c.mayYetDo(runtimeapi.DrawOn):
			case c.makes(s.Type):
				c.Hooks = append(c.Hooks, hook)
			default:
				c.Spared = append(c.Spared, hook.Place())
			}
		}
	}
}

func (c *census) edges() {
	if c.open {
		return
	}
	held := c.heldEdges()
	judge := func(s *traits.System, target typekey.Key, before bool, at place.Place) {
		path, _ := target.Origin()
		if !held[[2]symbol.Name{originOf(s.Type), originOf(target)}] && target.Known() && s.Module != "" && c.Record(path).Module == s.Module {
			c.idleEdge(IdleEdge{Owner: s, Target: target, Before: before, At: at, Group: c.System(target) == nil})
		}
	}
	for _, s := range c.systems {
		for i, target := range slices.Concat(s.After, s.Before) {
			judge(s, target, i >= len(s.After), s.At(s.File, s.Edges[i]))
		}
	}
	// A helper may give one edge to many systems, and is right if it holds for any.
	holds := map[place.Place]bool{}
	for _, first := range []bool{true, false} {
		for _, f := range c.Frames {
			for _, e := range f.entries {
				for _, edge := range e.Terms.Edges {
					if at := edge.Call.Place(); first {
						holds[at] = holds[at] || held[[2]symbol.Name{originOf(e.System.Type), originOf(edge.Target)}]
					} else if !holds[at] {
						judge(e.Traits, edge.Target, edge.Before, at)
					}
				}
			}
		}
	}
}

// idleEdge notes an edge whose ends share no frame of the program, unless there is more to it.
func (c *census) idleEdge(edge IdleEdge) {
	s, target, other := edge.Owner, edge.Target, c.System(edge.Target)
	isTarget := func(other *traits.System) bool {
		return originOf(other.Type) == originOf(target) || c.inGroup(other, target)
	}
	hasOwnFinding := !mayRun(s) || other != nil && !mayRun(other) || target == s.Type ||
		slices.Contains(c.Record(s.Place().Package).Astray, target) || edge.Group && slices.ContainsFunc(c.Systems, isTarget)
	switch {
	case c.dormant().Makes(s.Type), slices.ContainsFunc(c.systems, func(other *traits.System) bool { return c.dormant().Makes(other.Type) && isTarget(other) }):
		// Code that does not run here may put the two together.
	case hasOwnFinding || !c.makes(s.Type):
		c.Spared = append(c.Spared, edge.At)
	default:
		if slices.ContainsFunc(c.Systems, isTarget) {
			edge.Unadded = other
		}
		c.Edges = append(c.Edges, edge)
	}
}

// mayRun is false for a system whose marker has a finding of its own.
func mayRun(s *traits.System) bool { return s.Marker == traits.Unmarked || s.Constructor != nil }

func (m *Model) inGroup(s *traits.System, group typekey.Key) bool {
	return slices.Contains(s.Embeds, group) || group.IsInterface() && m.implements(trace.System{Type: s.Type}, group)
}

// heldEdges returns the pairs of a system and the target of one of its edges that may share a frame.
func (m *Model) heldEdges() map[[2]symbol.Name]bool {
	held := map[[2]symbol.Name]bool{}
	for _, f := range m.Frames {
		m.joinGroups(f.entries)
		members := map[typekey.Key][]*Entry{}
		for _, e := range f.entries {
			for _, key := range append(slices.Clip(e.Order.Groups), e.System.Type) {
				members[key] = append(members[key], e)
			}
		}
		for _, e := range f.entries {
			for _, target := range slices.Concat(e.Order.After, e.Order.Before) {
				if slices.ContainsFunc(members[target], func(other *Entry) bool {
					return other.System.Type != e.System.Type && (len(f.Instances) > 1 || m.Trace.And(other.When, e.When) != cond.False)
				}) {
					held[[2]symbol.Name{originOf(e.System.Type), originOf(target)}] = true
				}
			}
		}
	}
	return held
}
