package model

import (
	"math"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/solve"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// An App has these fields beside its exported ones.
const (
	bootingField  = domain.Fixed + "booting"
	composedField = domain.Fixed + "composed" // a list of what waits for boot
)

var appKey = typekey.Named(runtimeapi.Host, "host", "App").Pointer()

// fallbacks is the provider of an App's loop and log.
type fallbacks struct {
	domain.Object
	app   *cell
	start trace.Event
}

// A waiting is a composition that joins at boot.
type waiting struct {
	domain.Object
	call        *trace.Call
	composition value
}

func (w *waiting) Contents() []value { return []value{w.composition} }

// A booted is the loop to which a host is adding its systems.
type booted struct {
	loop value
	run  *domain.Run
}

// fallback returns the claim that the host makes by itself for a key, or zero.
func (m *tracer) fallback(f *fallbacks, key typekey.Key) value {
	c := &claim{Claim: &trace.Claim{Event: f.start, Key: key, Host: true}}
	switch key {
	case runtimeapi.LoopKey:
		c.service = m.Get(f.app, "Loop")
	case runtimeapi.LoggerKey:
		c.service = &domain.Unknown{Cause: m.Because(trace.Input, "it is the log"), Holder: domain.Gameplay, NotNil: true}
	default:
		return domain.Nil
	}
	return c
}

func (m *tracer) newApp(booting bool) *cell {
	app, loop := m.NewCell(&domain.Record{Rest: m.Unknown(trace.Input, "it is the log")}), m.newLoop()
	m.frames(loop, true)[0].booting = booting
	m.Set(app, "Loop", loop)
	m.Set(app, "Services", m.newRegistry(&fallbacks{app: app, start: m.Now(0)}))
	m.Set(app, bootingField, domain.Bool(cond.Of(booting)))
	m.Set(app, composedField, domain.Nil)
	return app
}

// givenApp returns the App of a host that is not seen. Any service may be registered in it.
func (m *tracer) givenApp(booting bool) *cell {
	app := m.newApp(booting)
	m.Set(app, "Services", m.Unknown(trace.Input, "it is a parameter"))
	if !booting {
		m.assumeBoot(app, cond.False)
	}
	return app
}

func (m *tracer) assumeBoot(app *cell, setUpFailed cond.Cond) {
	m.finishBoot(app, &trace.Batch{Boot: true, Assumed: true}, nil, setUpFailed)
}

// start does what host.Start does. Each game that it may be given has a host of its own.
func (m *tracer) start(r request) value {
	game, round := r.get(runtimeapi.Game), 0
	m.refuseNilGame(game)
	return m.Split(game, func(game value) (result value) {
		m.Round(round, func() { result = m.boot(r, game) })
		round++
		return result
	})
}

func (m *tracer) refuseNilGame(game value) {
	m.misuse(m.Where(game, func(v value) cond.Cond { return cond.Of(v == domain.Nil) }), "the game, or a contribution, is nil; give it a value first")
}

// boot starts a host with a game, or if that is nil with the contributions of host.Play.
func (m *tracer) boot(r request, game value) value {
	m.Events++
	app, failed := m.newApp(true), cond.False
	m.checkOptions(r.get(runtimeapi.Options))
	var keep []domain.Alternative
	m.EachItem(r.get(runtimeapi.Options), func(_ int, v value) {
		if o, ok := v.(*option); ok && o.only != nil {
			keep = append(keep, domain.Alternative{When: m.PC, Value: o.only})
		} else if domain.Is[*domain.Unknown](v) { // it may be any predicate
			why := trace.Cause{Kind: trace.Lost, At: m.DoubtOf(v)}
			keep = append(keep, domain.Alternative{When: m.PC, Value: &domain.Closure{Builtin: func([]value) value { return domain.Bool(m.Decide(why)) }}})
		}
	})
	setUp := func(game value, method string) cond.Cond {
		return m.attempt(func() value { return m.callWiring(m.Method(game, method), domain.Pointer{To: app}) })
	}
	if game != nil {
		failed = setUp(game, "OnInitialise")
	} else {
		m.EachItem(r.get(runtimeapi.Items), func(_ int, v value) {
			m.refuseNilGame(v)
			setUp(v, "Contribute")
		})
	}
	m.noteFatalLookups(failed)
	m.Under(failed.Not(), func() { failed = m.Or(failed, m.finishBoot(app, &trace.Batch{Boot: true}, keep, failed)) })
	m.Under(failed, func() { m.GiveTurn(solve.Closing) })
	return domain.Results(m.Either(failed, domain.Nil, domain.Pointer{To: app}), m.Either(failed, m.Failure(), m.refusal()))
}

// callWiring calls a method that is given one of the runtime's objects, and so may do anything to it if it is not followed.
func (m *tracer) callWiring(method, object value) value {
	return m.Split(method, func(method value) value {
		if c, ok := method.(*domain.Closure); ok && c.Func == nil {
			return m.Unfollowed(c, []value{object}, true)
		}
		return m.Invoke(method, object)
	})
}

// attempt makes a call whose result is an error, and returns the condition that it fails or panics.
func (m *tracer) attempt(call func() value) cond.Cond {
	err := domain.Nil
	caught := m.Catch(func() { err = m.Pick(call(), 0) })
	return m.Or(caught, m.And(m.PC, m.IsNil(err).Not()))
}

// finishBoot does what a host does once set-up has returned, and returns the condition that it fails.
// It is not reached where set-up has failed.
func (m *tracer) finishBoot(app *cell, batch *trace.Batch, keep []domain.Alternative, setUpFailed cond.Cond) (failed cond.Cond) {
	m.Set(app, bootingField, domain.Nil)
	loop, services, composed := m.Get(app, "Loop"), m.Get(app, "Services"), m.Get(app, composedField)
	m.misuse(m.Or(m.knownNil(loop, ""), m.knownNil(services, "")), "set-up leaves App.Loop or App.Services nil; give it a value, or leave it as it is")
	eachWaiting := func(f func(*waiting)) {
		m.EachItem(composed, func(_ int, v value) {
			if w, ok := v.(*waiting); ok {
				f(w)
			}
		})
	}
	// To its events, a boot that has failed is as a program that has ended.
	ended := m.Ended
	m.Ended = m.Or(ended, setUpFailed)
	eachWaiting(func(w *waiting) { failed = m.Or(failed, m.addModuleServices(w.composition, services)) })
	m.Ended = m.Or(m.Ended, failed)
	m.Under(failed.Not(), func() {
		defer func(outer booted) { m.booted = outer }(m.booted)
		m.booted = booted{loop, m.Run}
		targets, provider := m.frames(loop, false), m.hostProvider(app)
		eachWaiting(func(w *waiting) { m.addModuleSystems(targets, w.composition, provider, w.call) })
		// The declared systems are judged in each mode by itself.
		rest := cond.True
		addDeclared := func() {
			own := *batch
			own.Event = m.event(0)
			m.addBatch(targets, &own, provider, keep)
		}
		if len(targets) == 1 && len(targets[0].Modes) > 1 {
			for i, mode := range targets[0].Modes {
				m.Round(i+1, func() { m.Under(mode.When, addDeclared) })
				rest = m.And(rest, mode.When.Not())
			}
		}
		m.Under(rest, addDeclared)
		for _, t := range targets {
			t.booting = false
		}
		m.GiveTurn("log/slog") // the host logs, perhaps to a handler of the game's
	})
	m.Ended = m.Or(ended, m.And(m.Ended, m.Or(failed, setUpFailed).Not()))
	return failed
}

// hostProvider returns an App's services, with the fallbacks even if set-up has put in another registry.
func (m *tracer) hostProvider(app *cell) value {
	services := m.Get(app, "Services")
	child, own, lacksOne := m.newRegistry(services), &fallbacks{app: app, start: m.Now(0)}, cond.False
	for _, key := range []typekey.Key{runtimeapi.LoopKey, runtimeapi.LoggerKey} {
		_, s := m.ask(services, key)
		m.Under(s.present.Not(), func() { m.Store(m.slotOf(child.To, key), m.fallback(own, key)) })
		lacksOne = m.Or(lacksOne, s.present.Not())
	}
	return m.Either(lacksOne, child, services)
}

func (m *tracer) compose(r request) {
	composition := r.get(runtimeapi.Composition)
	m.EachTarget(r.get(runtimeapi.App), func(app *cell) {
		services := m.Get(app, "Services")
		m.claim(services, trace.Claim{Key: runtimeapi.LayoutKey}, composition)
		booting := m.Get(app, bootingField)
		if domain.Is[*domain.Unknown](booting) {
			booting = domain.Nil // of an App that is not known, the systems go to a frame that is not known either
		}
		m.Branch(m.Test(booting), func() {
			m.Push(m.Field(app, composedField, 0), &waiting{call: m.Call, composition: composition})
		}, func() {
			m.Under(m.addModuleServices(composition, services).Not(), func() {
				m.addModuleSystems(m.frames(m.Get(app, "Loop"), false), composition, m.hostProvider(app), m.Call)
			})
		})
	})
}

// noteClosed notes that a request closes an App, or refuses one that runs an App which is closed.
func (m *tracer) noteClosed(r request) {
	if r.get(runtimeapi.App) == nil {
		return
	}
	m.EachTarget(r.get(runtimeapi.App), func(app *cell) {
		switch closed := m.endedSince(0, app); r.Effect {
		case runtimeapi.Close:
			m.endings = append(m.endings, ending{app, m.Run, m.PC, m.Time})
			if t := m.Task; t != nil && (m.running != nil || t.Func.Loop != nil || !t.IsGameplay()) { // the code that has given it its turn goes on after that
				m.endings = append(m.endings, ending{app, nil, m.Decide(m.Because(trace.Timing, "a system or a callback may have closed it")), math.MaxInt})
			}
		case runtimeapi.OnClose:
			m.Under(closed, func() { m.GiveTurn(solve.Closing) })
		default:
			m.misuse(closed, "the app is closed; start another")
		}
	})
}
