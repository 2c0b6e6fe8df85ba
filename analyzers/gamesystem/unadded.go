package gamesystem

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

var unadded = &rule.Rule{
	Code:  "VXS0911",
	Title: "A system never runs",
	Finds: "A system that no program creates or lists, although it looks meant to run: it has a marker, a phase or an edge, or an edge names it. " +
		"Also a composition that is built, but whose systems are never added to a loop; systems that a `Load` closes before any frame has run; " +
		"and a loop that is drawn but never simulated.",
	Why: "The game boots and runs without it, and nothing says so.",
	Limits: "Only the `vixvet` command reports it, on a run over a whole Go module that has a program. Silent for a type that only has `Update`, " +
		"for a system that is listed by code which does not run, such as a module that the game does not use or a scene that nothing calls yet, " +
		"for one that a file outside this build names, and for an exported one in a module whose only programs are in a folder of examples, demos or samples. " +
		"A call of `Compose`, `AddSystems` or `Simulate`, or one that starts a host, counts even in code that does not run, such as a branch for another platform.",
	Bad:       gravity + "type Gravity struct{ _ frame.InFixedUpdate }\n" + gravityEnd,
	Good:      gravity + "//vixen:gamesystem\ntype Gravity struct{ _ frame.InFixedUpdate }\n" + gravityEnd,
	RunModule: checkUnadded,
}

const gravity = `func main() {
	if _, err := host.Play(nil); err != nil {
		panic(err)
	}
}

`

const gravityEnd = `
func NewGravity() *Gravity { return &Gravity{} }

func (*Gravity) Update(frame.Tick) error { return nil }
`

func checkUnadded(m *rule.Module) {
	systems := rule.Agreed(m, func(idle *program.Idle) []*traits.System { return idle.Systems })
	linkable := sync.OnceValue(func() map[string]bool { return m.MayLink(m.Programs) })
	for _, p := range m.Packages {
		hasProgram := func(program *rule.Package) bool { return program.Module == p.Module && program.HasFrames() }
		// A package of declared systems that no host links has a finding of its own.
		if p.Index == nil || p.Linkers != nil || p.Name == "main" || !slices.ContainsFunc(m.Programs, hasProgram) || unlinkedIn(m, p) != nil {
			continue
		}
		systems = append(systems, keep(systemsOf(p), func(s *traits.System) bool {
			return program.Meant(s) && !linkable()[p.Path] && !m.TestsMention(p.Path, s.Type.Name())
		})...)
	}
	for _, s := range systems {
		name := s.Type.Name()
		why, remedy := "is ordered as a system", "mark it //vixen:gamesystem, add it to a loop, or remove it"
		if s.Marker != traits.Unmarked {
			of := "frame.Of[" + name + "]"
			if s.Func {
				of = "frame.OfFunc(" + name + ")"
			}
			why, remedy = "is marked as a system", "list it with "+of+" in a scene or a module"+nextTo(m, s)+", or remove it"
		}
		name, _, _ = strings.Cut(name, "[")
		if isNever(m, s.Place(), name) && !isListed(m, s) && !isForImporters(m, s) {
			m.Report(fmt.Sprintf("%s %s, but nothing adds it to a frame, so it never runs; %s", s.Type, why, remedy), nil, s.Place())
		}
	}
	for _, w := range rule.Agreed(m, func(idle *program.Idle) []program.Waste { return idle.Wasted }) {
		if isNever(m, w.At, w.Cures...) {
			m.Report(w.Message, nil, w.At)
		}
	}
}

// nextTo returns a clause that shows where another system of the same package is listed, or "".
func nextTo(m *rule.Module, s *traits.System) string {
	for _, p := range m.Programs {
		if at, ok := p.Program.Idle.Lists[s.Place().Package]; ok {
			return ", such as the one at " + at.String()
		}
	}
	return ""
}
