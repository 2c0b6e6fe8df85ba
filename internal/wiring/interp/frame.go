package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A loopRole holds the [Loop] that a frame.Loop is just now. Close starts another.
type loopRole struct{ current *cell }

// A declaration is a frame.Declaration, or the System that one or frame.Func has made.
type declaration struct {
	system System
	build  value // the function given to Make
}

func (*loopRole) escape(*machine) {}
func (*Loop) escape(*machine)     {}

func (d *declaration) escape(m *machine) {
	if d.build != nil {
		d.build.escape(m)
	}
}

func (m *machine) newLoop(l *Loop) pointer {
	m.trace.Loops = append(m.trace.Loops, l)
	return m.object(&loopRole{m.newCell(l)})
}

func (m *machine) loopRole(v value) *loopRole {
	return cast(m, m.deref(v), func(bool) *loopRole { return &loopRole{m.newCell(zero{})} })
}

func (m *machine) loop(v value) *Loop {
	current := m.loopRole(v).current
	held := m.load(current)
	l, ok := held.(*Loop)
	if !ok {
		l = &Loop{}
		m.trace.Loops = append(m.trace.Loops, l)
		if held == (zero{}) {
			current.replace(held, l)
		} else {
			m.store(current, l)
		}
	}
	return l
}

func (m *machine) closeLoop(v value) {
	current := m.loopRole(v).current
	before := slices.Clone(current.writes)
	m.whenBack(func() { current.writes = before })
	l := &Loop{Made: m.event(0).Call, When: m.guard}
	m.trace.Loops = append(m.trace.Loops, l)
	m.store(current, l)
}

func (m *machine) step(l *Loop, s Step, arg int) {
	m.wirings++
	s.Event, s.Unordered, s.Claims = m.event(arg), m.unordered, len(m.trace.Claims)
	l.Steps = append(l.Steps, s)
}

// addComposed takes steps that were made earlier, and whose systems are built now.
func (m *machine) addComposed(l *Loop, steps []Step, p *Registry) {
	for _, s := range steps {
		s.Provider, s.Claims = p, len(m.trace.Claims)
		l.Steps = append(l.Steps, s)
	}
}

func (m *machine) frameCall(name symbol.Name, key typekey.Key, args []value) value {
	switch name {
	case runtimeapi.NewLoop:
		return m.newLoop(&Loop{Made: m.call, When: m.guard})
	case runtimeapi.Func:
		m.escape(args[2])
		s := System{Func: true, Name: text(args[0])}
		s.setPhase(args[1])
		return &declaration{system: s}
	case runtimeapi.Of:
		return &declaration{system: System{Type: knownBase(key), Of: true}}
	case runtimeapi.Make:
		return &declaration{system: System{Type: knownBase(key)}, build: args[0]}
	case runtimeapi.Create:
		if d, ok := args[0].(*declaration); ok {
			return results(&declaration{system: System{Type: m.create(d.system, d.build, m.provider(args[1])).Type}}, new(unknown))
		}
		m.escape(args[0])
	case runtimeapi.LoopAdd:
		l := m.loop(args[0])
		m.each(args[1], func(i int, v value) { m.addSystems(l, ByHand, i, v, nil) })
	case runtimeapi.AddEach:
		l, p := m.loop(args[0]), m.provider(args[1])
		m.each(args[2], func(i int, v value) { m.addSystems(l, ByScene, 1+i, v, p) })
	case runtimeapi.AddDeclared:
		m.step(m.loop(args[0]), Step{Kind: Declared, Provider: m.provider(args[1])}, 0)
	case runtimeapi.AddDeclaredFunc:
		m.escape(args[2])
		m.step(m.loop(args[0]), Step{Kind: ByPredicate, Provider: m.provider(args[1])}, 0)
	case runtimeapi.LoopClose:
		m.closeLoop(args[0])
	case runtimeapi.LoopFrame, runtimeapi.Simulate, runtimeapi.Draw:
		m.effects++
		m.newEpoch()
	default:
		return nil
	}
	return new(unknown)
}

func knownBase(k typekey.Key) typekey.Key {
	if !k.Known() || k.IsInterface() {
		return ""
	}
	return k.Base()
}

func (s *System) setPhase(v value) {
	phase := number(v)
	s.Phase, s.HasPhase = order.Phase(phase.Value), phase.Known
}

// addSystems adds the system that v is, or each that it may be.
func (m *machine) addSystems(l *Loop, kind StepKind, arg int, v value, p *Registry) {
	values := alternatives(m.notNil(v))
	for _, v := range values {
		s := Step{Kind: kind, Provider: p, Doubtful: len(values) > 1}
		switch v := v.(type) {
		case *box:
			s.System.Type, s.System.Value = v.typ.Base(), v.typ == v.typ.Base()
			s.Doubtful = s.Doubtful || v.inspected && !v.made.Implies(m.guard)
			m.escape(v.value)
		case *declaration:
			s.System = m.create(v.system, v.build, p)
		default:
			m.escape(v)
		}
		m.step(l, s, arg)
	}
}

// create runs the function given to Make, if there is one, to learn what it needs and makes.
func (m *machine) create(s System, build value, parent *Registry) System {
	if build == nil {
		return s
	}
	var musts []Claim
	p := newRegistry(parent, true)
	p.needs = &musts
	m.recovering(func() {
		made := pick(m.invoke(build, m.object(p)), 0)
		if b, ok := m.notNil(made).(*box); ok && s.Type == "" {
			s.Type = b.typ.Base()
		}
		m.escape(made)
	})
	for _, must := range musts {
		if m.guard.Implies(must.When) && must.Key.Known() && !slices.Contains(s.Needs, must.Key) {
			s.Needs = append(s.Needs, must.Key)
		}
	}
	return s
}
