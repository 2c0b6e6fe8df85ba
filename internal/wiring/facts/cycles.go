package facts

import (
	"slices"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// cyclesAmong returns the shortest loop of each tangle among systems.
func cyclesAmong(systems []*traits.System) []Cycle {
	entries := make([]order.System[typekey.Key], len(systems))
	for i, s := range systems {
		entries[i] = s.Entry(s.Type)
	}
	_, problems := order.Sort(entries)
	var cycles []Cycle
	for _, p := range problems {
		if p.Kind == order.Cycle {
			c := Cycle{Problem: p}
			for _, i := range p.Systems {
				c.Systems = append(c.Systems, systems[i])
			}
			cycles = append(cycles, c)
		}
	}
	return cycles
}

// cycles finds those that have a system of this package in them. Importers are
// told, so that they do not report the same.
func (x *extractor) cycles() {
	own := func(t typekey.Key) bool { path, _ := t.Origin(); return path == x.record.Path }
	foreign := func(t typekey.Key) bool { return !own(t) }

	// No import names a system of this package, so a cycle through the imports
	// needs an edge to them and one from them, in one phase.
	var systems []*traits.System
	var enters, leaves [order.PostRender + 1]bool
	for i := range x.record.Systems {
		if s := &x.record.Systems[i]; s.Marker == traits.GameSystem && s.Constructor != nil && len(s.Phases) < 2 {
			systems = append(systems, s)
			enters[s.Phase()] = enters[s.Phase()] || slices.ContainsFunc(s.After, foreign)
			leaves[s.Phase()] = leaves[s.Phase()] || slices.ContainsFunc(s.Before, foreign)
		}
	}
	for phase := range order.PostRender + 1 {
		if enters[phase] && leaves[phase] {
			systems = append(systems, slices.DeleteFunc(slices.Clone(x.imported.Declared()), func(s *traits.System) bool { return s.Phase() != phase })...)
		}
	}

	for _, c := range cyclesAmong(systems) {
		if own(c.Systems[0].Type) { // a cycle starts at the first of its systems
			x.Cycles = append(x.Cycles, c)
			x.record.Tangled = append(x.record.Tangled, c.Systems[0].Type)
		}
	}
}
