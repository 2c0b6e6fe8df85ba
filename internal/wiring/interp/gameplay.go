package interp

import (
	"cmp"
	"hash/maphash"
	"math"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
)

const (
	usesField   = inner + "uses"   // of a config: a list of uses
	moduleField = fixed + "module" // of a builder
)

// A use is a module that was given to a config.
type use struct {
	object
	Event
	module value
}

func (u *use) contents() []value { return []value{u.module} }

// A limit is the result of Min or Max.
type limit struct {
	object
	max bool
	at  Number
}

func (c *Composition) sign(m *machine) uint64 {
	h := maphash.Comparable(m.seed, c.Node)
	for _, module := range c.Modules {
		h = mix(h, m.sign(module.used))
	}
	return h
}

func (m *machine) limit(r request) value {
	return limit{max: r.Effect == runtimeapi.Max, at: number(r.get(runtimeapi.Value))}
}

func (m *machine) use(r request) value {
	config := r.get(runtimeapi.Config)
	m.eachItem(r.get(runtimeapi.Items), func(i int, module value) {
		u := &use{Event: m.event(i), module: module}
		m.eachCell(config, func(c *cell) value {
			uses := m.field(c, usesField, 0)
			if c.id == 0 && m.whole() {
				m.strayUse = m.doubtOf(m.load(uses))
			}
			// A config never shares its list with another.
			before := *m.asList(m.load(uses))
			before.room = room{full: true}
			after := m.appended(&before, m.newList(0, u), 0).(*list)
			after.items[len(after.items)-1].cell.moved = m.unordered
			m.store(uses, after)
			return zero{}
		})
	})
	return config
}

func (m *machine) build(r request) value {
	built := m.eachCell(r.get(runtimeapi.Config), func(config *cell) value {
		c := &Composition{Event: m.event(0)}
		for i, it := range m.asList(m.load(m.field(config, usesField, 0))).items {
			m.round(i, func() {
				m.under(it.when, func() { m.each(m.load(it.cell), func(v value) { m.addModule(c, v, it.many) }) })
			})
		}
		m.Compositions = append(m.Compositions, c)
		return c
	})
	return results(built, m.refusal())
}

func (m *machine) addModule(c *Composition, v value, many bool) {
	u, ok := v.(*use)
	if !ok {
		c.Doubt = cmp.Or(c.Doubt, m.doubtOf(v))
		return
	}
	if many {
		c.Doubt = cmp.Or(c.Doubt, &Doubt{Place: u.Place(), Reason: "this Use may run any number of times"})
	}
	m.misuse(m.knownNil(u.module, ""), "a module that is given to Use is nil")
	if u.module == (zero{}) {
		return
	}
	module := m.newModule()
	module.Use, module.used = u.Event, u.module
	c.Modules = append(c.Modules, module)
	b, ok := u.module.(*box)
	if !ok {
		module.Doubt = m.doubtOf(u.module)
		c.Doubt = cmp.Or(c.Doubt, module.Doubt)
		return
	}
	module.Type = b.typ.Base()
	module.again = slices.ContainsFunc(c.Modules, func(other *Module) bool {
		return other != module && other.Type == module.Type && m.and(other.When, module.When) != cond.False
	})
	m.catching(func() { module.Name = name(m.pick(m.invoke(m.methodOf(b, "Name")), 0)) })
	builder := m.newCell(&record{fields: []member{{name: moduleField, value: module}}})
	m.catching(func() {
		if configure := m.methodOf(b, "Configure"); configure.fn != nil {
			m.invoke(configure, pointer{builder})
		} else {
			m.unfollowed(configure, []value{pointer{builder}}, true)
		}
		module.end = m.pc
	})
}

func (m *machine) newModule() *Module {
	module := &Module{When: m.pc, end: m.pc}
	m.Modules = append(m.Modules, module)
	return module
}

// Always reports whether a module declares item whenever its Configure method returns.
func (item *Item) Always(t *Trace) bool { return t.space.Implies(item.Module.end, item.When) }

// declareItems does what a method of the Builder does.
func (m *machine) declareItems(r request) value {
	builder := r.get(runtimeapi.Builder)
	m.eachCell(builder, func(c *cell) value {
		m.each(m.load(m.field(c, moduleField, 0)), func(v value) {
			module, ok := v.(*Module)
			if u, isUnknown := v.(*unknown); isUnknown {
				if u.stands == nil {
					u.stands = m.newModule()
					u.stands.(*Module).Doubt = m.doubtOf(u)
					if m.whole() {
						m.strayUse = m.doubtOf(u)
					}
				}
				module, ok = u.stands.(*Module), true
			}
			if ok {
				m.declareIn(module, r)
			}
		})
		return zero{}
	})
	return builder
}

func (m *machine) declareIn(module *Module, r request) {
	add := func(arg int) *Item {
		item := &Item{Event: m.event(arg), Module: module, Kind: r.Effect}
		module.Items = append(module.Items, item)
		return item
	}
	named := func(item *Item, v value) {
		if item.Name = name(v); !item.Name.Known {
			item.Doubt = m.doubtOf(v)
		}
	}
	switch r.Effect {
	case runtimeapi.Attribute:
		m.each(r.get(runtimeapi.Name), func(v value) {
			m.each(r.get(runtimeapi.Value), func(initial value) {
				item := add(0)
				named(item, v)
				item.Initial = number(initial)
				item.Min, item.Max = m.limits(r.get(runtimeapi.Options))
			})
		})
	case runtimeapi.Tag:
		m.eachItem(r.get(runtimeapi.Items), func(i int, v value) { named(add(i), v) })
	case runtimeapi.ModuleServices:
		m.misuse(m.knownNil(r.get(runtimeapi.Callback), ""), "the function that is given to Services is nil")
		add(0).value = r.get(runtimeapi.Callback)
	case runtimeapi.ModuleSystem:
		m.each(r.get(runtimeapi.Declaration), func(v value) {
			m.each(r.get(runtimeapi.Phase), func(phase value) {
				item := add(1)
				if item.value = v; isA[*declaration](v) {
					item.System = v.(*declaration).system
				} else {
					item.System.Doubt = m.doubtOf(v)
				}
				m.setPhase(&item.System, phase)
			})
		})
	default:
		m.eachItem(r.get(runtimeapi.Items), func(i int, v value) {
			m.misuse(cond.Of(v == zero{}), "a module or a definition is nil, and so has no type")
			item := add(i)
			b, ok := v.(*box)
			if !ok {
				item.Doubt = m.doubtOf(v)
			} else if item.Type = b.typ.Base(); r.Effect == runtimeapi.Definition {
				witness := &box{typ: item.Type.Pointer(), value: pointer{m.newCell(zero{})}}
				m.catching(func() { named(item, m.pick(m.invoke(m.methodOf(witness, "DataContract")), 0)) })
			}
		})
	}
}

func isA[T value](v value) bool {
	_, ok := v.(T)
	return ok
}

func (m *machine) limits(options value) (low, high Number) {
	low, high = Number{math.Inf(-1), true}, Number{math.Inf(+1), true}
	for _, it := range m.asList(options).items {
		l, ok := m.load(it.cell).(limit)
		l.at.Known = l.at.Known && m.fixed(it)
		if !ok || l.max {
			high = l.at
		}
		if !ok || !l.max {
			low = l.at
		}
	}
	return low, high
}

// Plain returns the module, with the given items of its own, as the judge of
// compositions takes it. What is not known is empty or NaN.
func (module *Module) Plain(items []*Item, note func(*Item) string) compose.Module[typekey.Key] {
	path, _ := module.Type.Origin()
	m := compose.Module[typekey.Key]{ID: module.Type, Name: module.Name.Value, Type: module.Type.Reflected(), Path: path}
	for _, item := range items {
		note := note(item)
		switch item.Kind {
		case runtimeapi.DependsOn:
			m.Needs = append(m.Needs, compose.Need[typekey.Key]{ID: item.Type, Type: item.Type.Reflected(), Note: note})
		case runtimeapi.Attribute:
			m.Stats = append(m.Stats, compose.Stat{Name: item.Name.Value, Initial: item.Initial.orNaN(), Min: item.Min.orNaN(), Max: item.Max.orNaN(), Note: note})
		case runtimeapi.Tag:
			m.Tags = append(m.Tags, compose.Tag{Name: item.Name.Value, Note: note})
		case runtimeapi.Definition:
			m.Definitions = append(m.Definitions, compose.Definition[typekey.Key]{ID: item.Type, Type: item.Type.Reflected(), Alias: item.Name.Value, Note: note})
		case runtimeapi.ModuleSystem:
			s := compose.System{Type: item.System.Type.Reflected(), Phase: order.Phase(-1), Note: note}
			if item.System.HasPhase {
				s.Phase = item.System.Phase
			}
			m.Systems = append(m.Systems, s)
		}
	}
	return m
}
