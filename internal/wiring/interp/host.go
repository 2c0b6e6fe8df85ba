package interp

import (
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// An App has these fields beside its exported ones.
const (
	bootingField  = fixed + "booting"
	composedField = fixed + "composed" // a list of what waits for boot
)

var appKey = typekey.Named(runtimeapi.Host, "host", "App").Pointer()

// fallbacks is the provider of an App's loop and log.
type fallbacks struct {
	object
	app   *cell
	start Event
}

// A waiting is a composition that joins at boot.
type waiting struct {
	object
	call        *Call
	composition value
}

func (w *waiting) contents() []value { return []value{w.composition} }

func (m *machine) fallback(f *fallbacks, key typekey.Key) *Claim {
	switch key {
	case runtimeapi.LoopKey:
		return &Claim{Event: f.start, Key: key, Host: true, service: m.load(m.field(f.app, "Loop", 0))}
	case runtimeapi.LoggerKey:
		return &Claim{Event: f.start, Key: key, Host: true, service: &unknown{cause: m.because(input, "it is the log"), holder: gameplay, set: true}}
	}
	return nil
}

func (m *machine) newApp(booting bool) *cell {
	app := m.newCell(&record{rest: m.unknown(input, "it is the log")})
	loop := m.newLoop(request{})
	m.frames(loop)[0].booting = booting
	m.store(m.field(app, "Loop", 0), loop)
	m.store(m.field(app, "Services", 0), m.newRegistry(&fallbacks{app: app, start: m.now(0)}))
	m.store(m.field(app, bootingField, 0), truth(cond.Of(booting)))
	m.store(m.field(app, composedField, 0), zero{})
	return app
}

// givenApp returns the App of a host that is not seen. Any service may be registered in it.
func (m *machine) givenApp(booting bool) *cell {
	app := m.newApp(booting)
	m.store(m.field(app, "Services", 0), m.unknown(input, "it is a parameter"))
	if !booting {
		m.assumeBoot(app, cond.False)
	}
	return app
}

func (m *machine) assumeBoot(app *cell, setUpFailed cond.Cond) {
	m.finishBoot(app, &Batch{Boot: true, Assumed: true}, nil, setUpFailed)
}

func (m *machine) boot(r request) value {
	m.events++
	app, failed := m.newApp(true), cond.False
	var keep []alternative
	m.eachItem(r.get(runtimeapi.Options), func(_ int, v value) {
		if o, ok := v.(*option); ok && o.only != nil {
			keep = append(keep, alternative{m.pc, o.only})
		} else if isA[*unknown](v) {
			why := cause{kind: lost, at: m.doubtOf(v)}
			keep = append(keep, alternative{m.pc, &closure{builtin: func([]value) value { return truth(m.decide(why)) }}})
		}
	})
	setUp := func(v value, method string) cond.Cond {
		var err value = zero{}
		caught := m.catching(func() {
			err = m.pick(m.split(m.method(v, method), func(c value) value {
				if c, ok := c.(*closure); ok && c.fn == nil {
					return m.unfollowed(c, []value{pointer{app}}, true)
				}
				return m.invoke(c, pointer{app})
			}), 0)
		})
		return m.or(caught, m.and(m.pc, m.isNil(err).Not()))
	}
	if game := r.get(runtimeapi.Game); game != nil {
		m.misuse(m.isKnownZero(game), "the game is nil")
		failed = setUp(game, "OnInitialise")
	} else {
		m.eachItem(r.get(runtimeapi.Items), func(_ int, v value) {
			m.misuse(m.isKnownZero(v), "a contribution is nil")
			setUp(v, "Contribute")
		})
	}
	m.noteFatalLookups(m.or(m.ended, failed))
	m.under(failed.Not(), func() { failed = m.or(failed, m.finishBoot(app, &Batch{Boot: true}, keep, failed)) })
	return results(m.either(failed, zero{}, pointer{app}), m.either(failed, m.failure(), m.refusal()))
}

func (m *machine) isKnownZero(v value) cond.Cond {
	return m.where(v, func(v value) cond.Cond { return cond.Of(v == zero{}) })
}

// finishBoot does what a host does once set-up has returned, and returns the condition that it fails.
// It is not reached where set-up has failed.
func (m *machine) finishBoot(app *cell, batch *Batch, keep []alternative, setUpFailed cond.Cond) (failed cond.Cond) {
	m.store(m.field(app, bootingField, 0), zero{})
	loop, services := m.load(m.field(app, "Loop", 0)), m.load(m.field(app, "Services", 0))
	composed := m.load(m.field(app, composedField, 0))
	eachWaiting := func(f func(*waiting)) {
		m.eachItem(composed, func(_ int, v value) {
			if w, ok := v.(*waiting); ok {
				f(w)
			}
		})
	}
	// To its events, a boot that has failed is as a program that has ended.
	ended := m.ended
	m.ended = m.or(ended, setUpFailed)
	eachWaiting(func(w *waiting) { failed = m.or(failed, m.addModuleServices(w.composition, services)) })
	m.ended = m.or(m.ended, failed)
	m.under(failed.Not(), func() {
		targets, provider := m.frames(loop), m.hostProvider(app)
		eachWaiting(func(w *waiting) { m.addModuleSystems(targets, w.composition, provider, w.call) })
		batch.Event = m.event(0)
		m.addBatch(targets, batch, provider, keep)
		for _, t := range targets {
			t.booting = false
		}
		m.print("log/slog", nil)
	})
	m.ended = m.or(ended, m.and(m.ended, m.or(failed, setUpFailed).Not()))
	return failed
}

// hostProvider returns an App's services, with the fallbacks even if set-up has put in another registry.
func (m *machine) hostProvider(app *cell) value {
	services := m.load(m.field(app, "Services", 0))
	provider, own := m.newRegistry(services), &fallbacks{app: app, start: m.now(0)}
	for _, key := range []typekey.Key{runtimeapi.LoopKey, runtimeapi.LoggerKey} {
		_, s := m.lookUpService(services, key)
		m.under(s.present.Not(), func() { m.store(m.slotOf(provider.to, key), m.fallback(own, key)) })
	}
	return provider
}

func (m *machine) compose(r request) value {
	composition := r.get(runtimeapi.Composition)
	m.misuse(m.isKnownZero(composition), "the composition is nil")
	return m.eachCell(r.get(runtimeapi.App), func(app *cell) value {
		services, composed := m.load(m.field(app, "Services", 0)), m.field(app, composedField, 0)
		m.claim(services, runtimeapi.LayoutKey, composition, false)
		booting := m.load(m.field(app, bootingField, 0))
		if isA[*unknown](booting) {
			booting = zero{}
		}
		m.branch(m.test(booting), func() {
			m.store(composed, m.appended(m.load(composed), m.newList(0, &waiting{call: m.call, composition: composition}), 0))
		}, func() {
			m.under(m.addModuleServices(composition, services).Not(), func() {
				m.addModuleSystems(m.frames(m.load(m.field(app, "Loop", 0))), composition, m.hostProvider(app), m.call)
			})
		})
		return zero{}
	})
}

func (m *machine) onClose(r request) value {
	m.misuse(m.knownNil(r.get(runtimeapi.Callback), ""), "the function that is given to OnClose is nil")
	m.events++
	m.escape(r.get(runtimeapi.Callback), closing)
	return nil
}

// closing holds what runs when an App is closed. Nothing that follows depends on it.
const closing holder = "App.Close"
