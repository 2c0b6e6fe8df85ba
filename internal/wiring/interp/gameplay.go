package interp

import (
	"math"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A config is a gameplay.Config.
type config struct {
	uses []use
	open bool
}

type use struct {
	Event
	module value
}

// A bound is the result of Min or Max.
type bound struct {
	max   bool
	limit Number
}

func (c *config) escape(m *machine) {
	if !c.open {
		c.open = true
		for _, u := range c.uses {
			u.module.escape(m)
		}
	}
}

func (module *Module) escape(*machine) { module.Open = true }
func (*Composition) escape(*machine)   {}
func (bound) escape(*machine)          {}

func (m *machine) config(c *cell) *config {
	return cast(m, c, func(fresh bool) *config { return &config{open: !fresh} })
}

func (m *machine) gameplayCall(name symbol.Name, args []value) value {
	switch name {
	case runtimeapi.NewConfig:
		return m.object(new(config))
	case runtimeapi.Use:
		home := m.deref(args[0])
		c := m.config(home)
		m.touch(home)
		m.each(args[1], func(i int, v value) { c.uses = append(c.uses, use{m.event(i), v}) })
		return args[0]
	case runtimeapi.Build:
		return results(m.object(m.build(m.config(m.deref(args[0])))), new(unknown))
	case runtimeapi.Min, runtimeapi.Max:
		return bound{max: name == runtimeapi.Max, limit: number(args[0])}
	case runtimeapi.DependsOn, runtimeapi.Attribute, runtimeapi.Tag, runtimeapi.Definition, runtimeapi.System:
		m.declare(cast(m, m.deref(args[0]), func(bool) *Module { return m.newModule(&Module{Open: true, when: m.root}) }), name, args[1:])
		return args[0]
	case runtimeapi.AddSystems:
		m.addComposed(m.loop(args[1]), m.composed(args[0]), m.provider(args[2]))
	case runtimeapi.LookupAttribute, runtimeapi.LookupTag, runtimeapi.LookupRange:
		if asked := text(args[1]); asked.Known {
			l := &Lookup{Event: m.event(0), Kind: name, Name: asked.Value}
			m.trace.Lookups = append(m.trace.Lookups, l)
			if name != runtimeapi.LookupRange {
				return results(new(unknown), &unknown{lookup: l})
			}
		}
	}
	return nil
}

func (m *machine) newModule(module *Module) *Module {
	m.trace.Modules = append(m.trace.Modules, module)
	return module
}

func (m *machine) build(c *config) *Composition {
	built := &Composition{Event: m.event(0), Open: c.open, config: c}
	for _, u := range c.uses {
		if m.excluded(u.When) {
			continue
		}
		values := alternatives(m.notNil(u.module))
		for _, v := range values {
			maybe := len(values) > 1 || !m.guard.Implies(u.When)
			m.recovering(func() {
				if maybe {
					m.guard = m.child(m.guard)
				}
				module := m.configure(v)
				module.Use, module.Maybe = u.Event, maybe
				built.Modules = append(built.Modules, module)
				built.Open = built.Open || module.Type == ""
			})
		}
	}
	for _, module := range built.Modules {
		for _, item := range module.Items {
			if item.build != nil {
				m.aside(false, func() { item.System = m.create(item.System, item.build, nil) })
			}
		}
	}
	m.trace.Compositions = append(m.trace.Compositions, built)
	return built
}

// configure does to one module what Build does.
func (m *machine) configure(v value) *Module {
	module := m.newModule(&Module{when: m.guard})
	if b, ok := v.(*box); ok {
		module.Type = b.typ.Base()
	}
	m.recovering(func() { module.Name = text(m.invoke(m.method(v, "Name"))) })
	m.recovering(func() { m.invoke(m.method(v, "Configure"), m.object(module)) })
	return module
}

func (module *Module) finish() {
	for _, item := range module.Items {
		item.Maybe = item.Doubtful || !module.when.Implies(item.When)
	}
}

// declare does what a method of the Builder does.
func (m *machine) declare(module *Module, method symbol.Name, args []value) {
	// add declares what v is, or each thing that it may be.
	add := func(arg int, v value, fill func(*Item, value)) {
		values := alternatives(v)
		for _, v := range values {
			item := &Item{Event: m.event(arg), Kind: method, Doubtful: len(values) > 1}
			module.Items = append(module.Items, item)
			fill(item, v)
		}
	}
	switch method {
	case runtimeapi.Attribute:
		add(0, args[0], func(item *Item, v value) {
			item.Name, item.Initial = text(v), number(args[1])
			item.Min, item.Max = m.bounds(args[2])
		})
	case runtimeapi.System:
		add(1, args[1], func(item *Item, v value) {
			if d, ok := v.(*declaration); ok {
				item.System, item.build = d.system, d.build
			}
			item.System.setPhase(args[0])
		})
	default:
		m.each(args[0], func(i int, v value) {
			add(i, v, func(item *Item, v value) {
				if b, ok := v.(*box); ok {
					item.Type = b.typ.Base()
				}
				if method == runtimeapi.Tag {
					item.Name = text(v)
				} else if method == runtimeapi.Definition && item.Type != "" {
					item.Name = m.contract(item.Type)
				}
			})
		})
	}
}

func (m *machine) bounds(options value) (low, high Number) {
	low, high = Number{math.Inf(-1), true}, Number{math.Inf(+1), true}
	for _, it := range m.asList(options).items {
		b, ok := m.load(it.cell).(bound)
		b.limit.Known = b.limit.Known && !it.maybe
		if !ok || b.max {
			high = b.limit
		}
		if !ok || !b.max {
			low = b.limit
		}
	}
	return low, high
}

// contract returns the data contract of a new value of type t.
func (m *machine) contract(t typekey.Key) (alias Text) {
	m.recovering(func() {
		alias = text(m.invoke(m.method(m.box(pointer{m.newCell(zero{})}, t.Pointer()), "DataContract")))
	})
	return alias
}

// composed returns the steps that add a composition's systems.
func (m *machine) composed(v value) []Step {
	unknownStep := func() Step { return Step{Event: m.event(0), Kind: ByModule, Doubtful: true} }
	c, ok := m.deref(v).role.(*Composition)
	if !ok {
		return []Step{unknownStep()}
	}
	var steps []Step
	open := c.Open
	for _, module := range c.Modules {
		module.finish()
		open = open || module.Open
		for _, item := range module.Items {
			if item.Kind == runtimeapi.System {
				steps = append(steps, Step{Event: m.event(0), Kind: ByModule, System: item.System, Composition: c, Module: module, Item: item})
			}
		}
	}
	if open {
		steps = append(steps, unknownStep())
	}
	return steps
}
