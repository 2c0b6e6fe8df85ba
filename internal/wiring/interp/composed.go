package interp

import (
	"cmp"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// items returns a composition's items of one kind, dependencies first.
func (c *Composition) items(kind runtimeapi.Effect) []*Item {
	var items []*Item
	for _, i := range compose.Sort(mapped(c.Modules, func(module *Module) compose.Module[typekey.Key] {
		return module.Plain(module.Items, func(*Item) string { return "" })
	})) {
		for _, item := range c.Modules[i].Items {
			if item.Kind == kind {
				items = append(items, item)
			}
		}
	}
	return items
}

// open returns a doubt if the composition may have items that are not seen.
func (c *Composition) open() *Doubt {
	doubt := c.Doubt
	for _, module := range c.Modules {
		doubt = cmp.Or(doubt, module.Doubt)
	}
	return doubt
}

// eachComposed calls f for each item of a kind, where the composition has it. It returns a doubt if there may be others.
func (m *machine) eachComposed(composition value, kind runtimeapi.Effect, f func(*Item)) (doubt *Doubt) {
	m.misuse(m.knownNil(composition, ""), "the composition is nil")
	m.each(composition, func(v value) {
		c, ok := v.(*Composition)
		if !ok {
			if v != (zero{}) {
				doubt = m.doubtOf(v)
			}
			return
		}
		c.Joined, doubt = c.Joined || kind == runtimeapi.ModuleSystem, cmp.Or(doubt, c.open())
		for i, item := range c.items(kind) {
			if item.Module.again {
				continue
			}
			// It may have been built in another task, whose path has no bearing on this one.
			when := item.When
			if item.Always(m.Trace) {
				when = item.Module.When
			}
			m.round(i, func() { m.under(m.space.Given(when, c.When), func() { f(item) }) })
		}
	})
	return doubt
}

func (m *machine) addComposedSystems(r request) value {
	m.addModuleSystems(m.frames(r.get(runtimeapi.Loop)), r.get(runtimeapi.Composition), r.get(runtimeapi.Provider), m.call)
	return m.activation()
}

func (m *machine) addModuleSystems(targets []target, composition, provider value, call *Call) {
	m.events++
	doubt := m.eachComposed(composition, runtimeapi.ModuleSystem, func(item *Item) {
		s := &Step{Event: m.event(0), Kind: ByModule, Item: item}
		s.Call = call
		m.construct(s, item.value, provider)
		s.System.Phase, s.System.HasPhase = item.System.Phase, item.System.HasPhase
		if !item.System.HasPhase {
			s.System.Doubt = item.System.Doubt
		}
		m.step(targets, s)
	})
	for _, t := range targets {
		t.Doubt = cmp.Or(t.Doubt, doubt)
	}
}

func (m *machine) addComposedServices(r request) value {
	failed := m.addModuleServices(r.get(runtimeapi.Composition), r.get(runtimeapi.Registry))
	return m.either(failed, m.failure(), zero{})
}

// addModuleServices returns the condition that one of the modules' functions fails.
func (m *machine) addModuleServices(composition, registry value) (failed cond.Cond) {
	m.events++
	doubt := m.eachComposed(composition, runtimeapi.ModuleServices, func(item *Item) {
		m.under(failed.Not(), func() {
			var err value = zero{}
			failed = m.or(failed, m.catching(func() { err = m.pick(m.invoke(item.value, registry), 0) }))
			failed = m.or(failed, m.and(m.pc, m.isNil(err).Not()))
		})
	})
	if doubt != nil {
		m.eachCell(registry, func(c *cell) value {
			c.holds = append(c.holds, hold{holder: anyone, since: m.clock, cause: cause{kind: lost, reason: doubt.Reason, at: doubt}})
			return zero{}
		})
		m.tick(anyone)
	}
	return failed
}
