// Package describe describes a program's frames and compositions from its source.
// What the source leaves open is shown as such, never left out.
package describe

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

// Frames is all the frames of a program.
type Frames struct {
	Program string   `json:"program"`
	Frames  []*Frame `json:"frames"`
	Unknown []string `json:"unknown,omitempty"` // what may add to any of them
}

// A Frame is what one loop runs.
type Frame struct {
	Host      bool       `json:"host"`
	Place     string     `json:"place"` // where the host starts, or the loop is made or first used
	Phases    []Phase    `json:"phases"`
	Missing   []*System  `json:"missing,omitempty"`  // added, but not running
	Problems  []string   `json:"problems,omitempty"` // why the frame cannot run at all
	Conflicts []Conflict `json:"conflicts,omitempty"`
	Unknown   []string   `json:"unknown,omitempty"`

	edges [][2]*System // within a phase, from the earlier to the later
}

// A Phase is the systems of one phase, in the order that they run.
type Phase struct {
	Name    string    `json:"name"`
	Systems []*System `json:"systems"`
}

// A System is one entry of a frame.
type System struct {
	Name     string    `json:"name"` // as the loop prints it
	Package  string    `json:"package,omitempty"`
	Origin   string    `json:"origin"` // declared, hand, scene or module
	Module   string    `json:"module,omitempty"`
	Place    string    `json:"place"` // where it is marked or added
	Note     string    `json:"note,omitempty"`
	Services []Service `json:"services,omitempty"`
	After    []string  `json:"after,omitempty"`
	Before   []string  `json:"before,omitempty"`
	Reads    []string  `json:"reads,omitempty"`
	Writes   []string  `json:"writes,omitempty"`
	Draws    bool      `json:"draws,omitempty"`  // it is also drawn, as Render begins
	Reason   string    `json:"reason,omitempty"` // why it is missing, if not for a service

	entry  order.System[typekey.Key]
	traits traits.Traits
}

// A Service is one that a system is built from.
type Service struct {
	Type       string   `json:"type"`
	Registered []string `json:"registered,omitempty"`
	Missing    bool     `json:"missing,omitempty"`
	Note       string   `json:"note,omitempty"`
}

// The origins of a system.
const (
	declared = "declared"
	byHand   = "hand"
	byScene  = "scene"
	byModule = "module"
)

// adding lists the functions of the runtime that put systems into a loop.
var adding = []symbol.Name{runtimeapi.Start, runtimeapi.Play, runtimeapi.AddDeclared, runtimeapi.AddDeclaredFunc, runtimeapi.AddEach, runtimeapi.LoopAdd, runtimeapi.AddSystems, runtimeapi.Compose}

// FramesOf returns the frames of p, those of hosts first.
func FramesOf(p *program.Program) *Frames {
	all := &Frames{Program: p.Path, Frames: []*Frame{}}
	services := p.Services()
	traces := p.Traces(adding...)
	for _, trace := range traces {
		for _, loop := range trace.Loops {
			if len(loop.Steps) == 0 {
				continue
			}
			if loop.Made != nil || slices.ContainsFunc(loop.Steps, func(s interp.Step) bool { return s.Kind >= interp.Declared }) {
				b := &frameBuilder{program: p, services: services, trace: trace, loop: loop}
				all.Frames = append(all.Frames, b.build())
				continue
			}
			for _, step := range loop.Steps {
				all.note("%s, added at %s", nameOf(step.System), placeOf(step.Call))
			}
		}
	}
	for _, site := range p.Sites(adding...) {
		if i := slices.IndexFunc(traces, func(t *interp.Trace) bool { return t.Reached(site.Node) }); i < 0 &&
			slices.ContainsFunc(traces, func(t *interp.Trace) bool { return t.Entry == site.In && t.CutShort }) {
			all.note("whatever %s at %s adds as the game runs", symbol.Name(site.Node.Text).Member(), site.Place)
		}
	}
	slices.SortStableFunc(all.Frames, func(a, b *Frame) int { return cmp.Compare(rank(a), rank(b)) })
	return all
}

func rank(f *Frame) int {
	if f.Host {
		return 0
	}
	return 1
}

func (all *Frames) note(format string, args ...any) {
	if note := fmt.Sprintf(format, args...); !slices.Contains(all.Unknown, note) {
		all.Unknown = append(all.Unknown, note)
	}
}

func nameOf(s interp.System) string {
	switch {
	case s.Func && s.Name.Known:
		return s.Name.Value
	case s.Func:
		return "a frame.Func"
	case s.Type != "":
		return s.Type.Reflected()
	}
	return "an unknown system"
}

func placeOf(c *interp.Call) string {
	if c == nil {
		return "an unknown place"
	}
	return c.Place().String()
}

type frameBuilder struct {
	program  *program.Program
	services *program.Services
	trace    *interp.Trace
	loop     *interp.Loop

	frame   Frame
	when    *interp.Guard // that the frame exists at all
	running []*System     // in order of adding
	claims  map[typekey.Key][]int
}

func (b *frameBuilder) build() *Frame {
	main := b.loop.Steps[0]
	if i := slices.IndexFunc(b.loop.Steps, func(s interp.Step) bool { return s.Kind == interp.Boot }); i >= 0 {
		main, b.frame.Host = b.loop.Steps[i], true
		b.frame.Place = placeOf(main.Call)
	} else {
		b.frame.Place = placeOf(cmp.Or(b.loop.Made, main.Call))
	}
	if b.loop.Made == nil {
		b.frame.Unknown = append(b.frame.Unknown, "where this loop comes from, and so what else is in it")
	}
	b.when = cmp.Or(b.loop.When, main.When)

	for _, step := range inModuleOrder(b.loop.Steps) {
		if step.Kind < interp.Declared {
			b.addStep(step)
			continue
		}
		note := b.noteOn(step)
		if step.Kind == interp.ByPredicate || step.Kind == interp.Boot && b.loop.Filtered {
			note = "if the predicate accepts it"
		}
		for _, s := range b.program.Declared() {
			system := &System{Origin: declared, Place: s.Place().String(), Note: note}
			b.add(system, step, interp.System{Type: s.Type, Of: true})
		}
	}
	b.arrange()
	return &b.frame
}

// inModuleOrder puts each run of a composition's steps into the order of its modules.
func inModuleOrder(steps []interp.Step) []interp.Step {
	steps = slices.Clone(steps)
	for start := 0; start < len(steps); {
		c, end := steps[start].Composition, start+1
		for end < len(steps) && steps[end].Composition == c && steps[end].Call == steps[start].Call {
			end++
		}
		if c != nil {
			ranks := map[*interp.Module]int{}
			for rank, i := range compose.Sort(plainModules(c)) {
				ranks[c.Modules[i]] = rank
			}
			slices.SortStableFunc(steps[start:end], func(a, b interp.Step) int { return cmp.Compare(ranks[a.Module], ranks[b.Module]) })
		}
		start = end
	}
	return steps
}

func (b *frameBuilder) noteOn(step interp.Step) string {
	switch {
	case step.Later:
		return "when a function value is called"
	case step.Doubtful, !b.when.Implies(step.When), step.Item != nil && (step.Item.Maybe || step.Module.Maybe):
		return program.Conditional
	case step.Unordered:
		return "added in an order that the source does not fix"
	}
	return ""
}

func (b *frameBuilder) addStep(step interp.Step) {
	s := &System{Origin: byHand, Place: placeOf(step.Call), Note: b.noteOn(step)}
	switch {
	case step.Kind == interp.ByScene:
		s.Origin = byScene
	case step.Item != nil:
		s.Origin, s.Module, s.Place = byModule, step.Module.Label(), placeOf(step.Item.Call)
	case step.Kind == interp.ByModule:
		b.frame.Unknown = append(b.frame.Unknown, fmt.Sprintf("the composition added at %s may have systems that the source does not show", s.Place))
		return
	}
	if step.System.Type == "" && !step.System.Func || !step.System.HasPhase && (step.System.Func || step.Item != nil) {
		b.frame.Unknown = append(b.frame.Unknown, fmt.Sprintf("%s, added at %s, may run in any phase", nameOf(step.System), s.Place))
		return
	}
	b.add(s, step, step.System)
}

func (b *frameBuilder) add(s *System, step interp.Step, system interp.System) {
	known := b.program.System(system.Type)
	if known != nil {
		s.traits, s.Draws = known.Traits, known.ValueDraws || known.Draws && !system.Value
	}
	s.Name, s.entry = nameOf(system), s.traits.Entry(system.Type)
	s.entry.Name = s.Name
	s.Package, _ = system.Type.Origin()
	s.After, s.Before, s.Reads, s.Writes = names(s.traits.After), names(s.traits.Before), names(s.traits.Reads), names(s.traits.Writes)
	if system.HasPhase {
		s.entry.Phase = system.Phase
	}
	for _, key := range b.program.Needs(system) {
		s.Services = append(s.Services, b.service(key, step))
	}

	switch {
	case !s.entry.Phase.Valid():
		s.Reason = fmt.Sprintf("%s is no phase", s.entry.Phase)
	case system.Of && (known == nil || known.Constructor == nil):
		s.Reason = "it is given to frame.Of, but is not declared"
	}
	if s.Reason != "" || slices.ContainsFunc(s.Services, func(s Service) bool { return s.Missing }) {
		b.frame.Missing = append(b.frame.Missing, s)
	} else {
		b.running = append(b.running, s)
	}
}

func names(keys []typekey.Key) []string {
	var list []string
	for _, key := range keys {
		if name := key.Reflected(); !slices.Contains(list, name) {
			list = append(list, name)
		}
	}
	return list
}

// arrange puts the running systems in order.
func (b *frameBuilder) arrange() {
	entries := make([]order.System[typekey.Key], len(b.running))
	for i, s := range b.running {
		if entries[i] = s.entry; len(s.traits.Phases) > 1 {
			b.frame.Problems = append(b.frame.Problems, order.TwoPhases(s.Name, s.traits.Phases))
		}
	}
	run, problems := order.Sort(entries)
	for _, p := range problems {
		if slices.ContainsFunc(p.Systems, func(i int) bool { return b.running[i].Note != "" }) {
			p.Message = "if all of them are added, " + p.Message
		}
		b.frame.Problems = append(b.frame.Problems, p.Message)
	}

	b.frame.Phases = []Phase{}
	for _, i := range run {
		s := b.running[i]
		if n := len(b.frame.Phases); n == 0 || b.frame.Phases[n-1].Name != s.entry.Phase.String() {
			b.frame.Phases = append(b.frame.Phases, Phase{Name: s.entry.Phase.String()})
		}
		last := &b.frame.Phases[len(b.frame.Phases)-1]
		last.Systems = append(last.Systems, s)
	}
	for _, phase := range b.frame.Phases {
		edges := edgesIn(phase.Systems)
		for _, e := range edges {
			b.frame.edges = append(b.frame.edges, [2]*System{phase.Systems[e[0]], phase.Systems[e[1]]})
		}
		b.frame.Conflicts = append(b.frame.Conflicts, conflictsIn(phase, edges)...)
	}
}
