package interp

import (
	"cmp"
	"fmt"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// A declaration is a frame.Declaration, or the System that one or frame.Func has made.
type declaration struct {
	object
	system   System
	listed   *Call
	build    value // the function given to Make
	made     value // the system, or the function given to Func
	declared bool  // it comes from frame.Declared
}

func (d *declaration) contents() []value { return []value{d.build, d.made} }

func (d *declaration) sign(m *machine) uint64 {
	return m.hash(string(d.system.Type) + d.system.Name.Value)
}

// construct builds the system of a declaration from a provider, and fills in s.
func (m *machine) construct(s *Step, v, provider value) *Step {
	d, ok := v.(*declaration)
	if s.Listed = m.call; !ok {
		m.misuse(cond.Of(v == zero{}), "a declaration is the zero value")
		s.System.Doubt = m.doubtOf(v)
		return s
	}
	s.System, s.Listed = d.system, cmp.Or(d.listed, m.call)
	if d.declared {
		s.Kind = Declared
	}
	outer, events := m.building, m.events
	m.building = s
	var result value = zero{}
	failed := m.catching(func() {
		if d.build != nil {
			result = m.invoke(d.build, m.asProvider(provider))
		} else if d.system.Doubt == nil {
			result = m.callConstructor(s, provider)
		}
	})
	m.building, m.events = outer, events
	failed = m.or(failed, m.isError(m.pick(result, 1)))
	m.noteFatalLookups(m.or(m.ended, failed))

	s.built = m.pick(result, 0)
	s.Sure = m.and(m.pc, m.or(failed, m.knownNil(s.built, "*"))) == cond.False && m.space.Implies(m.pc, m.isNil(m.pick(result, 1)))
	m.under(failed.Not(), func() {
		m.each(s.built, func(v value) {
			switch system := v.(type) {
			case *declaration: // the function given to Make has returned a frame.Func
				s.System = system.system
				v = system.made
			case *box:
				if d.system.Doubt != nil && len(alternatives(s.built)) == 1 {
					s.System = System{Type: system.typ.Base()}
				}
			case pointer, *unknown:
				if d.system.Doubt == nil {
					v = &box{typ: s.System.Type.Pointer(), value: v}
				}
			case *record:
				v = &box{typ: s.System.Type.Pointer(), value: pointer{m.newCell(v)}}
			}
			s.made = v
			m.adopt(v)
		})
	})
	return s
}

func (m *machine) asProvider(v value) value {
	return m.split(v, func(v value) value {
		if _, ok := v.(pointer); ok {
			return &box{typ: registryKey, value: v}
		}
		return v
	})
}

// callConstructor does what the generated code for a marked type does.
func (m *machine) callConstructor(s *Step, provider value) value {
	system := m.code.System(s.System.Type)
	if system == nil || system.Constructor == nil {
		// A type that is marked, but cannot be declared, has a finding of its own.
		r := m.risk(Undeclared, s.System.Type, cond.Of(system == nil || system.Marker == traits.Unmarked))
		r.For, s.Needs = s, append(s.Needs, r)
		return zero{}
	}
	if s.Batch == nil {
		m.checkDeclared(system, s)
	}
	args, lacks := []value{}, false
	for _, key := range system.Constructor.Needs {
		v, r := m.need(provider, key)
		args, lacks = append(args, v), lacks || r.Happens == Yes
	}
	if lacks {
		return zero{}
	}
	m.building = nil // what the constructor itself asks a registry for is no parameter
	return m.invoke(m.function(system.Constructor.Name, nil), append(args, zero{})...)
}

func (m *machine) checkDeclared(system *traits.System, s *Step) bool {
	answer := m.declaredYet(system)
	if answer != Yes {
		r := m.risk(NotYetThere, system.Type, cond.True)
		if r.For = s; answer == Maybe {
			r.Happens, r.Doubt = Maybe, m.because(lost, "it depends on the order in which packages are initialised").doubt()
		}
	}
	return answer != No
}

func (m *machine) declare(r request) value {
	d := &declaration{system: System{Type: r.key.Base(), Of: r.Effect == runtimeapi.DeclareOf}, listed: m.call, build: r.get(runtimeapi.Callback)}
	if !r.key.Known() || r.key.IsInterface() && !d.system.Of {
		d.system.Type, d.system.Doubt = "", m.because(lost, "the type of this system is not known").doubt()
	}
	if d.build != nil {
		m.misuse(m.knownNil(d.build, ""), "the function that is given to frame.Make is nil")
	}
	return d
}

func (m *machine) listDeclared(request) value {
	if !m.whole() {
		return m.unknown(lost, "only a program knows the declared systems")
	}
	var all []value
	for _, system := range m.code.Declared() {
		if m.checkDeclared(system, nil) {
			all = append(all, &declaration{system: System{Type: system.Type, Of: true}, declared: true})
		}
	}
	return m.newList(0, all...)
}

func (m *machine) describeDeclaration(r request) value {
	return m.split(r.get(runtimeapi.Declaration), func(v value) value {
		d, ok := v.(*declaration)
		switch {
		case !ok || d.system.Type == "":
			return m.unknown(lost, "the declaration is not known")
		case r.Effect == runtimeapi.DeclaredName:
			return text{s: d.system.Type.Reflected()}
		}
		return reflected(d.system.Type)
	})
}

func (m *machine) funcSystem(r request) value {
	update := r.get(runtimeapi.Callback)
	m.misuse(m.knownNil(update, ""), "the function that is given to frame.Func is nil")
	return m.split(r.get(runtimeapi.Phase), func(phase value) value {
		s := System{Func: true, Name: name(r.get(runtimeapi.Name))}
		m.setPhase(&s, phase)
		return &declaration{system: s, listed: m.call, made: update}
	})
}

func (m *machine) setPhase(s *System, v value) {
	phase, known := asInteger(v)
	if s.Phase, s.HasPhase = order.Phase(phase), known; !known {
		s.Doubt = cmp.Or(s.Doubt, m.doubtOf(v))
	}
	m.misuse(cond.Of(known && !s.Phase.Valid()), fmt.Sprintf("%v is no phase", s.Phase))
}

func (m *machine) create(r request) value {
	system := m.split(r.get(runtimeapi.Declaration), func(v value) value {
		s := m.construct(&Step{Event: m.now(0)}, v, r.get(runtimeapi.Provider))
		if s.System.Doubt != nil {
			return m.renewed(m.derive("the declaration is not known", v))
		}
		return &declaration{system: s.System, listed: s.Listed, made: s.made}
	})
	return results(system, m.refusal())
}
