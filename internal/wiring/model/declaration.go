package model

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/exec"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// A declaration is a frame.Declaration, or the System that frame.Func has made.
type declaration struct {
	domain.Object
	system   trace.System
	listed   *trace.Call
	build    value // the function given to Make
	made     value // the function given to Func
	declared bool  // it is one of those that a host adds

	terms      trace.Terms
	conditions []value       // given to When
	termsKey   uint64        // the same for two declarations that were given the same terms
	unmarked   []typekey.Key // the functions without a marker that its edges name
	flaws      []flaw
}

func (d *declaration) Contents() []value { return append([]value{d.build, d.made}, d.conditions...) }
func (d *declaration) IsListed()         {}
func (d *declaration) Update() value     { return cmp.Or(d.made, domain.Nil) }
func (d *declaration) Sign(s *domain.State) uint64 {
	return domain.Mix(domain.Hash(s, string(d.system.Type)+d.system.Name.Value), d.termsKey)
}

// Key is as [domain.Key]. Two declarations of a marked system are equal, if they have one phase and no other terms.
func (d *declaration) Key() (string, bool) {
	if t := d.terms; d.system.Of && d.system.Type != "" && t.Edges == nil && t.When == nil && t.Doubt == nil {
		return fmt.Sprint(string(d.system.Type), t.In != nil, t.Phase), true
	}
	return fmt.Sprintf("%p", d), true
}

const zeroDeclaration = "a declaration is the zero value, or names no function; use frame.OfFunc with a marked function, frame.Of or frame.Make"

// isZero reports whether v, a frame.Declaration, is the zero value.
func isZero(v value) bool {
	literal, ok := v.(*domain.Record)
	return v == domain.Nil || ok && literal.Rest == nil
}

func (m *tracer) declare(r request) value {
	d := &declaration{system: trace.System{Type: r.key.Base(), Of: r.Effect == runtimeapi.DeclareOf}, listed: m.Call, build: r.get(runtimeapi.Func)}
	if !r.key.Known() || r.key.IsInterface() && !d.system.Of {
		d.system.Type, d.system.Doubt = "", m.Because(trace.Lost, "the type of this system is not known").Doubt()
	}
	return d
}

// declared returns the declarations that a host adds, as far as the trace is of a program.
func (m *tracer) declared() (all []value) {
	if !m.Whole() {
		return nil
	}
	for _, system := range m.code.Declared() {
		m.Allow(10)
		if m.checkDeclared(system, nil) {
			all = append(all, &declaration{system: trace.System{Type: system.Type, Of: true}, declared: true})
		}
	}
	return all
}

// checkDeclared notes the risk that a marked system is asked for too early, and reports whether it may be there.
func (m *tracer) checkDeclared(system *traits.System, s *trace.Step) bool {
	answer := m.declaredYet(system.Place().Package)
	if answer != trace.Yes {
		r := m.risk(trace.NotYetThere, system.Type, cond.True)
		r.For = s
		if answer == trace.Maybe {
			r.Happens, r.Doubt = trace.Maybe, m.Because(trace.Lost, exec.InitOrder).Doubt()
		}
	}
	return answer != trace.No
}

// declaredYet says whether a package has run its generated init function.
func (m *tracer) declaredYet(there string) trace.Answer {
	fn := m.Initializing
	if fn == nil || m.Task != nil && !m.Task.IsPartOfCall() {
		return trace.Yes
	}
	// Within a package variables come first, then init functions in the order of their files' names.
	switch here := fn.Name.Package(); {
	case here == there && (fn.Kind == ir.Variable || !fn.Late && fn.File < "systems"), m.code.Imports(there, here):
		return trace.No
	case here == there && (fn.Late || fn.File > "systems.vixvet.go"), m.code.Imports(here, there):
		return trace.Yes
	}
	return trace.Maybe
}

// construct builds the system of a declaration from a provider, fills in s, and returns the system as a loop holds it.
func (m *tracer) construct(s *trace.Step, v, provider value) value {
	d, ok := v.(*declaration)
	s.Listed = m.Call
	m.misuse(cond.Of(isZero(v)), zeroDeclaration) // even where it is not, which shows that it is not always
	if !ok {
		s.System.Doubt = m.DoubtOf(v)
		return domain.Nil
	}
	s.System, s.Listed = d.system, cmp.Or(d.listed, m.Call)
	if d.declared {
		s.Kind = trace.Declared
	}
	m.applyTerms(s, d)
	if d.system.OfFunc {
		return m.bind(s, provider)
	}
	if slices.Contains(m.constructing, d.system) && m.Task == m.task {
		m.misuse(m.Decide(m.Because(trace.Lost, "a constructor loads a scene that has its own system")), "the scene changes for ever; ask for the change from Update")
	}
	defer func(outer []trace.System) { m.constructing = outer }(m.constructing)
	if d.system.Doubt == nil && m.waiting.since > 0 {
		m.constructing = append(m.constructing, d.system)
	}
	result, byValue := domain.Nil, false
	failed := m.Catch(func() {
		if d.build != nil {
			m.within(scope{building: s, item: s.Item}, func() { result = m.Invoke(d.build, m.asProvider(provider)) })
		} else if d.system.Doubt == nil {
			m.within(scope{item: s.Item}, func() {
				if maker, services := m.servicesOf(s, provider); maker != nil {
					result = m.Invoke(m.Function(maker.Name, nil), append(services, domain.Nil)...) // the last is for a variadic tail
					byValue = maker.ByValue
				}
			})
		}
	})
	built, err := m.Pick(result, 0), m.Pick(result, 1)
	failed = m.Or(failed, m.IsError(err))
	m.noteFatalLookups(failed)
	s.Sure, s.Content = !m.May(m.Or(failed, m.knownNil(built, "*"))) && m.Implies(m.PC, m.IsNil(err)), m.contentOf(built)
	if byValue { // the runtime takes its address
		built = m.New(built)
	}
	return m.Split(m.Either(failed, domain.Nil, built), func(v value) value {
		switch system := v.(type) {
		case *declaration: // the function given to Make has returned a frame.Func
			s.System = system.system
			return system.made
		case *domain.Box:
			if d.system.Doubt != nil && built == v {
				s.System = trace.System{Type: system.Type.Base()}
			}
		case *domain.Record:
			return &domain.Box{Type: s.System.Type.Pointer(), Value: m.New(v)}
		case domain.Pointer, *domain.Unknown:
			if d.system.Doubt == nil {
				return &domain.Box{Type: s.System.Type.Pointer(), Value: v}
			}
		}
		return v
	})
}

// asProvider returns a registry, or a provider, as an interface value.
func (m *tracer) asProvider(v value) value {
	return m.Split(v, func(v value) value {
		if domain.Is[domain.Pointer](v) {
			return &domain.Box{Type: registryKey, Value: v}
		}
		return v
	})
}

// servicesOf does what generated code does before it calls a marked function, or the constructor of a
// marked type. It returns what is called and the services for it, or nil if the call is not made.
func (m *tracer) servicesOf(s *trace.Step, provider value) (*traits.Constructor, []value) {
	system := m.code.System(s.System.Type)
	if system == nil || system.Constructor == nil {
		m.undeclared(s, s.System.Type, "")
		return nil, nil
	}
	if s.Batch == nil {
		m.checkDeclared(system, s)
	}
	services := domain.Map(system.Constructor.Needs, func(key typekey.Key) value {
		v, r := m.need(provider, key, s)
		m.checkEarlyEnough(r)
		return v
	})
	if s.Lacks() {
		return nil, nil
	}
	return system.Constructor, services
}

// undeclared notes that a step names a system for which there is no generated code.
func (m *tracer) undeclared(s *trace.Step, key typekey.Key, namedBy string) {
	// One that is marked, but cannot be declared, has a finding of its own.
	system := m.code.System(key)
	r := m.risk(trace.Undeclared, key, cond.Of(system == nil || system.Marker == traits.Unmarked))
	r.For, r.Text, s.Needs = s, namedBy, append(s.Needs, r)
}

func (m *tracer) describeDeclaration(r request) value {
	return m.Split(r.get(runtimeapi.Declaration), func(v value) value {
		d, ok := v.(*declaration)
		switch {
		case !ok || d.system.Type == "" || d.system.OfFunc && r.Effect == runtimeapi.DeclaredType:
			return m.Unknown(trace.Lost, "the declaration is not known")
		case r.Effect == runtimeapi.DeclaredName:
			return domain.Text{S: d.system.Type.Reflected()}
		}
		return domain.Type(d.system.Type)
	})
}

func (m *tracer) funcSystem(r request) value {
	return m.Split(r.get(runtimeapi.Phase), func(phase value) value {
		s := trace.System{Func: true, Name: domain.AsName(r.get(runtimeapi.Name)), Body: bodyOf(r.get(runtimeapi.Func))}
		m.setPhase(&s, phase)
		m.checkPhase(s.Phase)
		return &declaration{system: s, listed: m.Call, made: r.get(runtimeapi.Func)}
	})
}

func (m *tracer) setPhase(s *trace.System, v value) {
	phase, known := domain.AsInt(v)
	s.Phase, s.HasPhase = order.Phase(phase), known
	if !known {
		s.Doubt = cmp.Or(s.Doubt, m.DoubtOf(v))
	}
}

func (m *tracer) checkPhase(p order.Phase) *trace.Risk {
	return m.misuse(cond.Of(!p.Valid()), fmt.Sprintf("%v is no phase; use one of package frame's constants", p))
}
