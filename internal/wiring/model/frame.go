package model

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/solve"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// A frame is what a loop holds in its [solve.FrameField]. That is zero until the loop is first used.
type frame struct {
	domain.Object
	*trace.Frame

	number    int             // among the trace's frames
	fence     int             // how often it may have been closed unseen
	turn      int             // the last turn of the tasks that fence allows for
	framed    int             // when a frame had last run, as its last system was added
	covers    value           // the frame that Pop goes back to; nil unless it is pushed
	built     *domain.Unknown // the systems that an Activation tells of, which the game may run by itself
	booting   bool            // its host has yet to add the declared systems
	wait      wait
	signature uint64
}

// Sign goes by where f begins, and by the systems that it has when it is first asked for.
func (f *frame) Sign(s *domain.State) uint64 {
	if f.signature == 0 {
		f.signature = domain.Hash(s, f.Start.Place())
		for _, step := range f.Steps {
			f.signature = domain.Mix(f.signature, domain.Hash(s, string(step.System.Type)+step.System.Name.Value))
		}
	}
	return f.signature
}

func (f *frame) Lost(where trace.Cause) {
	where.Reason = "the loop is handed to code that is not followed"
	f.Doubt = where.Doubt()
}

// newFrame returns an empty frame of a loop.
func (m *tracer) newFrame(loop *cell) *frame {
	f := &frame{Frame: &trace.Frame{Start: m.Now(0), Loop: loop.ID}, number: len(m.Frames), turn: m.Interfered}
	m.Frames = append(m.Frames, f.Frame)
	return f
}

func (m *tracer) newLoop() domain.Pointer {
	loop := m.New(domain.Nil)
	m.Set(loop.To, solve.FrameField, m.newFrame(loop.To))
	return loop
}

// A target is a frame that a loop holds under some condition.
type target struct {
	*frame
	loop    *cell
	when    cond.Cond
	endings int // how many there had been
}

// An ending records that an App, or a loop's scene, has been closed. It counts for the rest of the same run, as
// other tasks may come before it. One by set-up counts for the tasks that are made afterwards too.
type ending struct {
	of   *cell
	run  *domain.Run
	when cond.Cond
	time int
}

// endedSince returns the condition that an App or a loop has had an ending, beyond the first so many.
func (m *tracer) endedSince(n int, of *cell) (ended cond.Cond) {
	for _, e := range m.endings[n:] {
		if e.of == of && (e.run == m.Run || e.run == nil && m.Task != nil && e.time < m.Task.Born) {
			ended = m.Or(ended, e.when)
		}
	}
	return ended
}

// unlessOvertaken builds one more system for some frames, unless a constructor has ended them.
func (m *tracer) unlessOvertaken(targets []target, build func()) {
	overtaken := cond.False
	for _, t := range targets {
		overtaken = m.Or(overtaken, m.And(t.when, m.endedSince(t.endings, t.loop)))
	}
	m.Under(overtaken.Not(), build)
}

// frames returns those that a system may join if it is added to a loop just now. While
// a host adds its systems that is the bottom one, unless the system is listed for the top.
func (m *tracer) frames(loop value, top bool) (targets []target) {
	m.EachTarget(loop, func(c *cell) {
		current := m.Field(c, solve.FrameField, 0)
		held := m.Load(current)
		if !top && m.booted.run == m.Run && m.booted.loop != nil && m.May(m.Equal(m.booted.loop, domain.Pointer{To: c})) {
			held = m.uncovered(held, math.MaxInt)
		}
		m.Each(held, func(v value) {
			f, _ := v.(*frame)
			if u, ok := v.(*domain.Unknown); ok {
				if u.Stands == nil {
					f = m.newFrame(c)
					u.Stands, f.Doubt = f, m.DoubtOf(u)
				}
				f = u.Stands.(*frame)
			} else if f == nil {
				f = m.newFrame(c)
				m.Store(current, f)
			}
			changed := current.Others != nil && f.turn < m.Interfered // a task that changes the scene has had a turn
			if changed || c.IsMany() && f.Start.Start != m.Now(0).Start {
				f.fence++
			}
			f.turn, targets = m.Interfered, append(targets, target{f, c, m.PC, len(m.endings)})
		})
	})
	return targets
}

// loopOf returns the loop that a request is about, which may be an App's.
func (m *tracer) loopOf(r request) value {
	if app := r.get(runtimeapi.App); app != nil {
		return m.EachCell(app, func(c *cell) value { return m.Get(c, "Loop") })
	}
	return r.get(runtimeapi.Loop)
}

// changeScene gives a loop the frame that it has after a Close, a Load, a Push or a Pop.
func (m *tracer) changeScene(loop value, how runtimeapi.Effect) {
	e := m.event(0)
	m.EachTarget(loop, func(c *cell) {
		if c.ID == 0 {
			m.StrayClasses(solve.FrameClass)
			if how == runtimeapi.Pop && m.Whole() && m.Task == nil { // set-up goes on to add to a scene that is not known
				m.Lose(m.Because(trace.Lost, "vixvet cannot tell which loop this changes"))
			}
		}
		current := m.Field(c, solve.FrameField, 0)
		if how != runtimeapi.Push && m.closers[c] {
			defer m.CloseSystems() // what they add goes to the next scene
		}
		if how == runtimeapi.Pop {
			m.Store(current, m.uncovered(m.Load(current), 1))
			return
		}
		if f, ok := current.Last().Value.(*frame); ok && how == runtimeapi.Load && f.framed == m.Framed() && f.Cut == nil && (f.built == nil || !f.built.Wanted()) {
			f.Cut = &e
		}
		next := m.newFrame(c)
		if how == runtimeapi.Push {
			next.covers = m.Load(current)
		} else {
			m.endings = append(m.endings, ending{c, m.Run, m.PC, m.Time})
		}
		m.Store(current, next)
	})
}

func (m *tracer) hasClose(s *trace.Step) bool {
	system := m.code.System(s.System.Type)
	return system != nil && system.HasHook("Close")
}

// uncovered returns what a loop holds after some calls of Pop.
func (m *tracer) uncovered(held value, pops int) value {
	return m.Split(held, func(v value) value {
		if f, ok := v.(*frame); ok && f.covers != nil && pops > 0 {
			return m.uncovered(f.covers, pops-1)
		}
		return v
	})
}

const frameInFrame = "the loop is already in a frame, as one of its own systems makes this call; set a flag, and act on it once the frame has returned"

func (m *tracer) runLoop(r request) {
	if r.Effect == runtimeapi.DrawOn {
		m.Own(r.args[1])
		if !slices.Contains(m.Screens, r.key) {
			m.Screens, m.DrawnAt = append(m.Screens, r.key), cmp.Or(m.DrawnAt, m.Call.Place())
		}
	}
	if interval := r.get(runtimeapi.Value); interval != nil {
		m.refuseUnlessPositive(interval, "the interval")
	}
	outer, runner := m.running, m.runner
	m.EachTarget(m.loopOf(r), func(loop *cell) {
		m.Time++
		m.Runs = append(m.Runs, trace.Run{Event: m.Now(0), Loop: loop.ID, Simulates: r.Effect <= runtimeapi.RunFrame, Draws: r.Effect >= runtimeapi.RunFrame, Task: m.Task})
		switch t := m.Task; {
		case t == nil:
		case t.Func.Loop == loop:
			m.misuse(cond.True, frameInFrame)
		case t.IsGameplay() && !t.IsEngineMethod(runner) && t.Func.Loop == nil && slices.Contains(outer, loop),
			t.IsMadeIn(loop), m.nested[[2]*cell{loop, t.Func.Loop}], loop.ID == 0 && t.Func.Loop != nil && m.Whole():
			m.misuse(m.Decide(m.Because(trace.Timing, "a system may call this function")), frameInFrame)
		default:
			m.nested[[2]*cell{t.Func.Loop, loop}] = true
		}
		m.running = append(m.running, loop)
	})
	m.runner = m.Call
	m.RunFrame()
	m.running, m.runner = outer, runner
}

// refuseUnlessPositive notes that the runtime refuses a duration where it is known to be zero or less.
func (m *tracer) refuseUnlessPositive(v value, noun string) *trace.Risk {
	return m.misuse(m.Where(v, func(v value) cond.Cond {
		n, known := domain.AsInt(v)
		return cond.Of(known && n <= 0)
	}), noun+" is not positive; give one such as time.Second/60, and mind that 1/60 is 0")
}

// fenceOf returns a number that is the same for two additions to f only if no Close can have come between them.
func (m *tracer) fenceOf(f *frame) int {
	if m.Blinded != nil {
		m.StrayClasses(solve.FrameClass)
	}
	return f.fence + m.StrayedAt(solve.FrameClass)
}

// step adds a system to the frames of a loop. made is the system as the loop holds it.
func (m *tracer) step(targets []target, s *trace.Step, made value) {
	for _, t := range targets {
		own := *s
		own.When, own.Elsewhere = m.And(s.When, t.when), m.And(s.When, t.when.Not())
		if own.When == cond.False {
			continue
		}
		own.Unordered, own.Fence, own.Repeats = m.Unordered, m.fenceOf(t.frame), m.Task.MayRepeatOn(t.number)
		m.closers[t.loop] = m.closers[t.loop] || m.hasClose(s)
		t.Steps, t.framed = append(t.Steps, &own), m.Framed()
		if own.Repeats {
			m.Task.Repeating = append(m.Task.Repeating, &own)
		}
	}
	m.joined = true
	m.adopt(targets, made)
}

// adopt makes a system part of gameplay, and its methods tasks, once frames run.
func (m *tracer) adopt(targets []target, system value) {
	ownedBy := func(c *domain.Closure) *domain.Closure {
		c = c.With()
		if len(targets) > 0 && targets[0].loop == targets[len(targets)-1].loop {
			c.Loop = targets[0].loop
		}
		return c
	}
	m.Each(system, func(v value) {
		switch v := v.(type) {
		case *domain.Closure: // of a frame.Func, or a marked function
			m.Own(ownedBy(v))
			return
		case *domain.Box:
			for _, fn := range m.code.Methods(v.Type) {
				switch name := fn.Name.Last(); {
				case !fn.Wires:
				case name == "Close":
					m.Escape(m.MethodOf(v, name), solve.Unloading)
				case name == "Update" || slices.Contains(traits.HookNames, name):
					m.Own(ownedBy(m.MethodOf(v, name)))
					gate := m.code.Func(symbol.MethodOf(v.Type, "ShouldRun"))
					m.hooks[fn.Name] = gate != nil && gate != fn && gate.Wires
				}
			}
		}
		m.Own(v)
	})
}

func (m *tracer) addByHand(r request) {
	targets := m.frames(r.get(runtimeapi.Loop), false)
	m.EachItem(r.get(runtimeapi.Items), func(i int, v value) {
		m.misuse(m.isUnusable(v), "a system that is given to Add is nil; give it a value first").Arg = i
		s := &trace.Step{Event: m.event(i), Kind: trace.ByHand, Listed: m.Call, Sure: true}
		switch system := v.(type) {
		case domain.Zero:
			return
		case *domain.Box:
			s.System = trace.System{Type: system.Type.Base(), Value: system.Type == system.Type.Base()}
			s.Listed, s.Content = cmp.Or(system.Made, m.Call), m.contentOf(system.Value)
			if path, _ := s.System.Type.Origin(); path == "" {
				s.System.Doubt = m.Because(trace.Lost, "its type has no name").Doubt()
			}
		case *declaration:
			s.System, s.Listed, v = system.system, system.listed, system.made
			s.System.Of = false
		default:
			s.System.Doubt = m.DoubtOf(v)
		}
		m.step(targets, s, v)
	})
}

// isUnusable returns where the interface v is nil, or holds a nil that is no receiver of methods, as a nil map or slice is.
func (m *tracer) isUnusable(v value) cond.Cond {
	if b, ok := v.(*domain.Box); ok && b.Type == b.Type.Base() && !strings.HasPrefix(string(m.code.Underlying(b.Type)), "func(") {
		return cond.False
	}
	return m.knownNil(v, "")
}

// contentOf spells the fields of a struct, or of the one that v points to.
func (m *tracer) contentOf(v value) string {
	if p, ok := v.(domain.Pointer); ok {
		v = m.Load(p.To)
	}
	key, _ := domain.Key(v)
	return key
}

// addBuilt does what the functions do that build systems and add them to a loop.
func (m *tracer) addBuilt(r request) value {
	loop, provider := r.get(runtimeapi.Loop), r.get(runtimeapi.Provider)
	opens := r.Effect == runtimeapi.Load || r.Effect == runtimeapi.Push
	if opens {
		m.changeScene(loop, r.Effect)
	}
	targets := m.frames(loop, opens)
	defer func(outer wait) { m.waiting = outer }(m.waiting)
	for _, t := range targets {
		if opens && (m.Task.IsGameplay() || m.Task.IsMadeIn(t.loop)) {
			t.wait = wait{m.Time, m.Run, t.loop == m.Task.Func.Loop}
		}
		if t.wait.since > 0 && t.wait.run == m.Run { // what is added to a waiting scene waits too
			m.waiting = t.wait
		}
	}
	switch r.Effect {
	case runtimeapi.AddDeclared:
		m.addBatch(targets, &trace.Batch{Event: m.event(0)}, provider, domain.Alternatives(cmp.Or(r.get(runtimeapi.Callback), domain.Nil)))
	case runtimeapi.AddComposedSystems:
		m.addModuleSystems(targets, r.get(runtimeapi.Composition), provider, m.Call)
	default:
		m.EachItem(r.get(runtimeapi.Items), func(i int, v value) {
			s := &trace.Step{Event: m.event(1 + i), Kind: trace.ByScene}
			m.unlessOvertaken(targets, func() { m.step(targets, s, m.construct(s, v, provider)) })
		})
	}
	result := m.activation()
	for _, t := range targets {
		t.built = result.Rest
	}
	return result
}

// activation returns a frame.Activation, which lacks a system only if the runtime has refused one.
func (m *tracer) activation() *domain.Record {
	missing := m.NewList(0, m.Unknown(trace.Lost, "vixvet does not work out what is missing"))
	missing.NotNil = m.IsNil(m.refusal()).Not()
	missing.Items = []domain.Item{{Cell: missing.Items[0].Cell, When: missing.NotNil}}
	return &domain.Record{Fields: []domain.Member{{Name: "Missing", Value: missing}}, Rest: m.Unknown(trace.Lost, "vixvet does not work out which systems are running")}
}

// addBatch adds the declared systems that the predicates accept. Only a program knows them all.
func (m *tracer) addBatch(targets []target, b *trace.Batch, provider value, keep []domain.Alternative) {
	b.Filtered = slices.ContainsFunc(keep, func(a domain.Alternative) bool { return a.Value != domain.Nil })
	for _, t := range targets {
		own := *b
		own.When, own.Elsewhere = m.And(b.When, t.when), m.And(b.When, t.when.Not())
		own.Fence, own.Booting = m.fenceOf(t.frame), t.booting && !b.Boot
		t.Batches, t.Host = append(t.Batches, &own), t.Host || b.Boot
	}
	for i, d := range m.declared() {
		accepted := cond.True
		for _, predicate := range keep {
			m.Under(m.And(predicate.When, m.IsNil(predicate.Value).Not()), func() {
				accepted = m.And(accepted, m.Or(m.PC.Not(), m.Test(m.Pick(m.Invoke(predicate.Value, d), 0))))
			})
		}
		m.Round(i, func() {
			m.Under(accepted, func() {
				s := &trace.Step{Event: m.event(0), Batch: b}
				m.unlessOvertaken(targets, func() { m.step(targets, s, m.construct(s, d, provider)) })
			})
		})
	}
}
