package interp

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// A loop holds its current Frame in this field, or zero until it is first used.
const frameField = inner + "frame"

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

func (f *Frame) sign(m *machine) uint64 {
	h := uint64(1)
	if f.Start.Call != nil {
		h = maphash.Comparable(m.seed, f.Start.Node)
	}
	if f.signature == 0 {
		for _, s := range f.Steps {
			h = mix(h, m.hash(string(s.System.Type)+s.System.Name.Value))
		}
		f.signature = h
	}
	return f.signature
}

func (m *machine) newFrame() *Frame {
	f := &Frame{Start: m.now(0), number: len(m.Frames), turn: m.interfered}
	m.Frames, m.latest = append(m.Frames, f), f
	return f
}

func (m *machine) newLoop(request) value {
	loop := m.newCell(zero{})
	m.store(m.field(loop, frameField, 0), m.newFrame())
	return pointer{loop}
}

// A target is a frame that a loop holds under some condition.
type target struct {
	*Frame
	when cond.Cond
}

// frames returns what a loop may hold just now.
//
// Only a frame that is run lets tasks replace it. After any other turn of theirs
// it most likely still stands, so what is added goes to it, behind a fence.
func (m *machine) frames(loop value) []target {
	var targets []target
	m.eachCell(loop, func(c *cell) value {
		current := m.field(c, frameField, 0)
		m.each(m.load(current), func(v value) {
			f, ok := v.(*Frame)
			if u, isUnknown := v.(*unknown); isUnknown {
				if u.stands == nil {
					f = m.newFrame()
					u.stands, f.Doubt = f, m.doubtOf(u)
				}
				f = u.stands.(*Frame)
			} else if !ok {
				f = m.newFrame()
				m.store(current, f)
			}
			if current.others != nil && f.turn < m.interfered {
				f.fence++
			}
			f.turn, targets = m.interfered, append(targets, target{f, m.pc})
		})
		return zero{}
	})
	return targets
}

func (m *machine) loopOf(r request) value {
	if app := r.get(runtimeapi.App); app != nil {
		return m.eachCell(app, func(c *cell) value { return m.load(m.field(c, "Loop", 0)) })
	}
	return r.get(runtimeapi.Loop)
}

func (m *machine) close(r request) value {
	m.closeLoop(m.loopOf(r))
	return m.unknown(input, "it is an error")
}

func (m *machine) closeLoop(loop value) {
	m.events++
	m.eachCell(loop, func(c *cell) value {
		if c.id == 0 {
			m.strayCloses++
		}
		m.store(m.field(c, frameField, 0), m.newFrame())
		return zero{}
	})
}

func (m *machine) runLoop(r request) value {
	m.Draws, m.Simulates = m.Draws || r.Effect != runtimeapi.Simulate, m.Simulates || r.Effect == runtimeapi.Simulate
	if r.Effect == runtimeapi.DrawOn && !slices.Contains(m.Screens, r.key) {
		m.Screens = append(m.Screens, r.key)
	}
	m.Looks = append(m.Looks, m.now(0))
	m.deref(m.loopOf(r))
	m.runFrame()
	m.oldest = 0
	return m.unknown(input, "it is the error of a frame")
}

// repeats reports whether the running task may add to f again and again.
func (m *machine) repeats(f *Frame) bool {
	return m.running != nil && !m.running.task.once && f.number < m.running.frames
}

// step adds a system to the frames of a loop.
func (m *machine) step(targets []target, s *Step) {
	for _, t := range targets {
		own := *s
		if own.When = m.and(s.When, t.when); own.When == cond.False {
			continue
		}
		own.Elsewhere = m.and(s.When, t.when.Not())
		own.Unordered, own.Fence, own.Repeats = m.unordered, t.fence+m.strayCloses, m.repeats(t.Frame)
		if t.Steps = append(t.Steps, &own); own.Repeats {
			m.running.task.repeating = append(m.running.task.repeating, &own)
		}
		if t.scene != nil && !m.repeats(t.Frame) {
			t.scene.extended = true
		}
		for _, call := range slices.Backward(m.scenes) {
			if call.study != nil && call.frames <= t.number {
				call.study.scene = true
			}
		}
	}
}

func (m *machine) addByHand(r request) value {
	targets := m.frames(r.get(runtimeapi.Loop))
	m.eachItem(r.get(runtimeapi.Items), func(i int, v value) {
		m.misuse(m.knownNil(v, ""), "a system that is given to Add is nil")
		s := &Step{Event: m.event(i), Kind: ByHand, Listed: m.call, Sure: true}
		switch v := v.(type) {
		case zero:
			return
		case *box:
			s.System, s.Listed, s.built = System{Type: v.typ.Base(), Value: v.typ == v.typ.Base()}, cmp.Or(v.made, m.call), v.value
			m.adopt(v)
		case *declaration:
			s.System, s.Listed = v.system, v.listed
			s.System.Of = false
			m.adopt(v.made)
		default:
			s.System.Doubt = m.doubtOf(v)
			m.own(v)
		}
		m.step(targets, s)
	})
	return nil
}

// hooks are the methods of a system that a loop calls.
var hooks = []string{"Update", "Draw", "ShouldRun", "Close"}

// adopt makes a system part of gameplay, and its methods tasks, once frames run.
func (m *machine) adopt(system value) {
	if system == nil {
		return
	}
	m.each(system, func(v value) {
		m.own(v)
		if b, ok := v.(*box); ok {
			for _, name := range m.wiringMethods(b.typ) {
				if slices.Contains(hooks, name) {
					m.own(m.methodOf(b, name))
				}
			}
		}
	})
}

func (m *machine) addEach(r request) value {
	if r.Effect == runtimeapi.Load {
		m.closeLoop(r.get(runtimeapi.Loop))
	}
	targets := m.frames(r.get(runtimeapi.Loop))
	m.events++
	m.eachItem(r.get(runtimeapi.Items), func(i int, v value) {
		m.step(targets, m.construct(&Step{Event: m.event(1 + i), Kind: ByScene}, v, r.get(runtimeapi.Provider)))
	})
	return m.activation()
}

// activation returns a frame.Activation, which lacks a system only if the runtime has refused one.
func (m *machine) activation() value {
	missing := &list{items: []item{{cell: m.newCell(m.unknown(lost, "vixvet does not work out what is missing"))}}}
	missing.items[0].when = m.isNil(m.refusal()).Not()
	missing.set = missing.items[0].when
	return &record{fields: []member{{name: "Missing", value: missing}}, rest: m.unknown(lost, "vixvet does not work out which systems are running")}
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

func (m *machine) addDeclared(r request) value {
	targets := m.frames(r.get(runtimeapi.Loop))
	keep := []alternative{{cond.True, cmp.Or[value](r.get(runtimeapi.Callback), zero{})}}
	m.addBatch(targets, &Batch{Event: m.event(0)}, r.get(runtimeapi.Provider), keep)
	return m.activation()
}

// addBatch adds the declared systems that the predicates accept. Only a program knows them all.
func (m *machine) addBatch(targets []target, b *Batch, provider value, keep []alternative) {
	b.Filtered = slices.ContainsFunc(keep, func(a alternative) bool { return a.value != zero{} })
	for _, t := range targets {
		own := *b
		own.When, own.Fence, own.Booting = m.and(b.When, t.when), t.fence+m.strayCloses, t.booting && !b.Boot
		own.Elsewhere = m.and(b.When, t.when.Not())
		t.Batches, t.Host = append(t.Batches, &own), t.Host || b.Boot
	}
	if !m.whole() {
		return
	}
	for i, system := range m.code.Declared() {
		if !m.checkDeclared(system, nil) {
			continue
		}
		d := &declaration{system: System{Type: system.Type, Of: true}}
		accepted := cond.True
		for _, predicate := range keep {
			m.under(m.and(predicate.when, m.isNil(predicate.value).Not()), func() {
				accepted = m.and(accepted, m.or(m.pc.Not(), m.test(m.pick(m.invoke(predicate.value, d), 0))))
			})
		}
		m.round(i, func() {
			m.under(accepted, func() { m.step(targets, m.construct(&Step{Event: m.event(0), Kind: Declared, Batch: b}, d, provider)) })
		})
	}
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

// An option is a frame.Option or a host.Option.
type option struct {
	object
	only value // the predicate of host.Only
}

func (o *option) contents() []value { return []value{o.only} }

func (m *machine) option(r request) value {
	callback := r.get(runtimeapi.Callback)
	if r.Effect == runtimeapi.Only {
		return &option{only: callback}
	}
	if callback != nil {
		m.own(&closure{bound: []value{callback}, builtin: func(args []value) value { return m.invoke(args[0], args[1:]...) }})
	}
	return new(option)
}

func (m *machine) fixedStep(r request) value {
	m.misuse(m.where(r.get(runtimeapi.Value), func(v value) cond.Cond {
		step, known := asInteger(v)
		return cond.Of(known && step <= 0)
	}), "the fixed step is not positive")
	return new(option)
}
