package model

import (
	"cmp"
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// A registry has a field for each key, which holds a claim, or zero if the key is absent.
const parentField = domain.Fixed + "parent"

var registryKey = typekey.Named(runtimeapi.Service, "service", "Registry").Pointer()

// A claim is a service in a registry.
type claim struct {
	domain.Object
	*trace.Claim
	service value
}

func (c *claim) Contents() []value           { return []value{c.service} }
func (c *claim) Sign(s *domain.State) uint64 { return domain.Hash(s, c.Place()) }
func (c *claim) Lasts()                      {}

// newObject returns a pointer to one of the runtime's objects that has one field set.
func (m *tracer) newObject(field string, v value) domain.Pointer {
	return m.New(&domain.Record{Fields: []domain.Member{{Name: field, Value: v}}})
}

func (m *tracer) newRegistry(parent value) domain.Pointer { return m.newObject(parentField, parent) }

func (m *tracer) slotOf(registry *cell, key typekey.Key) *cell {
	return m.Field(registry, domain.Inner+string(key), 0)
}

func (m *tracer) register(r request) {
	service, registry := r.get(runtimeapi.Value), r.get(runtimeapi.Registry)
	c := trace.Claim{Key: r.key, Replaces: r.Effect == runtimeapi.Replace, Plain: r.Effect == runtimeapi.RegisterValue}
	plain := cond.Of(c.Plain)
	if c.Replaces {
		// Like the runtime, it takes from the old service whether nil is allowed.
		old := &search{key: r.key}
		m.search(registry, old)
		plain = m.Or(old.plain, cond.Of(old.doubt != nil))
		c.Plain = m.May(plain)
		if !m.May(old.present) {
			c.Misses = old.registries
		}
	}
	m.Under(plain.Not(), func() { m.risk(trace.NilService, r.key, m.knownNil(service, r.key)).Arg = 1 })
	m.claim(registry, c, service)
}

// claim puts a service into a registry.
func (m *tracer) claim(registry value, like trace.Claim, service value) {
	m.Own(service)
	m.Each(service, func(v value) { like.Objects = append(like.Objects, m.objectOf(v)...) })
	m.EachTarget(registry, func(c *cell) {
		own := like
		own.Event, own.Registry, own.Item = m.event(0), c.ID, m.current().item
		own.Waits = m.waitsSince()
		m.Claims = append(m.Claims, &own)
		if !own.Key.Known() {
			m.strayClaims[typekey.Unknown] = m.Lose(m.Because(trace.Lost, "the type of this service is not known"))
			return
		}
		slot := m.slotOf(c, own.Key)
		held := m.Load(slot)
		if c.ID == 0 && domain.Is[*domain.Unknown](held) {
			m.strayClaims[own.Key] = m.DoubtOf(held)
			if own.Replaces && m.Whole() { // so any registry may now have another than the one that is known
				m.Blind(m.Because(trace.Lost, "vixvet cannot tell which registry this changes"))
			}
		}
		if !own.Replaces {
			m.checkFree(held, &own)
			if domain.Is[*claim](held) {
				return // the runtime keeps the first
			}
		}
		// A task's addition that may come twice is in doubt as it is.
		same := cond.True
		if c.IsMany() && m.Task == nil {
			same = m.Decide(m.Because(trace.Timing, "the registries that one line makes are not told apart"))
		}
		m.Under(same, func() { m.Store(slot, &claim{Claim: &own, service: service}) })
	})
}

// objectOf returns what a service refers to, or nothing if it is plain data.
func (m *tracer) objectOf(v value) []trace.Object {
	o, born := trace.Object{ID: domain.Unbox(v)}, 0
	if b, ok := v.(*domain.Box); ok {
		o.Type = b.Type
	}
	switch v := domain.Unbox(v).(type) {
	case domain.Pointer:
		born = v.To.ID
	case *domain.Unknown:
		if call := v.Cause.Node; call != nil && call.Op == ir.Call && call.Args[0].Op == ir.Ref {
			o.Maker, born = call.Args[0].Name, v.Born
		}
	case *domain.Record:
		return slices.Concat(domain.Map(v.Fields, func(f domain.Member) []trace.Object { return m.objectOf(f.Value) })...)
	case *composition:
		return nil
	default:
		if domain.IsData(v) {
			return nil
		}
	}
	o.New, o.Older = born > cmp.Or(m.Run, new(domain.Run)).Older, born > 0 && born <= m.current().older && (o.Maker == "" || born < m.current().older)
	return []trace.Object{o}
}

// checkFree notes the risk that the slot for a claim is taken.
func (m *tracer) checkFree(held value, c *trace.Claim) {
	taken := m.Where(held, func(v value) cond.Cond { return cond.Of(domain.Is[*claim](v)) })
	r := m.risk(trace.Taken, c.Key, taken)
	r.Event, r.Registries = c.Event, []int{c.Registry}
	for _, alt := range domain.Alternatives(held) {
		switch earlier := alt.Value.(type) {
		case *domain.Unknown:
			if r.Happens == trace.No && m.May(m.And(alt.When, m.IsThere(earlier))) {
				r.Happens, r.Doubt = trace.Maybe, m.DoubtOf(earlier)
			}
		case *claim:
			if r.Claims == nil {
				// It stands for whichever claim has taken the slot.
				some := *earlier.Claim
				if r.Happens == trace.Yes {
					some.When = m.Or(some.When, m.And(taken, m.PC))
				}
				r.Claims = []*trace.Claim{&some}
			}
			// A claim behind a condition, and then one that is not: the first is wrong whenever it runs.
			if r.Happens == trace.Maybe && m.Always(earlier.Event, c.Event) && m.Implies(m.And(earlier.When, m.PC), alt.When) {
				r.Happens, r.Doubt, r.Claims = trace.Yes, nil, []*trace.Claim{earlier.Claim}
			}
		}
	}
	if r.Happens == trace.Yes && m.Recovers(r.Claims[0].Time) {
		mayBeMeant(r)
	}
}

// A search is the outcome of looking for a service.
type search struct {
	key        typekey.Key
	present    cond.Cond
	plain      cond.Cond // that it is there, and may be nil
	claims     []*trace.Claim
	registries []int
	doubt      *trace.Doubt // about a provider that is not known
	depth      int
}

// maxProviders is the longest chain of providers that is searched.
const maxProviders = 32

// search returns the service that a provider has for s.key, or zero.
func (m *tracer) search(provider value, s *search) value {
	s.depth++
	defer func() { s.depth-- }()
	if s.depth > maxProviders || !s.key.Known() {
		return m.unseen(m.Unknown(trace.Lost, "the type of this service, or the chain of its registries, is not known"), s)
	}
	return m.Split(provider, func(p value) value {
		switch p := p.(type) {
		case domain.Zero:
			return p
		case *fallbacks:
			return m.found(m.fallback(p, s.key), s, nil)
		case *domain.Box:
			if p.Type == registryKey {
				return m.search(p.Value, s)
			}
			return m.askProvider(p, s)
		}
		return m.EachCell(p, func(c *cell) value {
			s.registries = append(s.registries, c.ID)
			return m.Split(m.Load(m.slotOf(c, s.key)), func(held value) value { return m.found(held, s, c) })
		})
	})
}

// found returns the service in a slot or, if that is empty, in the parent of its registry.
func (m *tracer) found(held value, s *search, registry *cell) value {
	switch held := held.(type) {
	case *claim:
		s.present, s.plain = m.Or(s.present, m.PC), m.Or(s.plain, m.And(m.PC, cond.Of(held.Plain)))
		if !slices.Contains(s.claims, held.Claim) {
			s.claims = append(s.claims, held.Claim)
		}
		return held.service
	case *domain.Unknown:
		return m.unseen(held, s)
	}
	if registry == nil {
		return domain.Nil
	}
	return m.search(m.Get(registry, parentField), s)
}

// unseen stands for what a provider that is not followed may have.
func (m *tracer) unseen(u *domain.Unknown, s *search) value {
	there := m.IsThere(u)
	s.present, s.doubt = m.Or(s.present, m.And(m.PC, there)), cmp.Or(s.doubt, m.DoubtOf(u))
	return m.Either(there, u.Part("service"), domain.Nil)
}

// askProvider calls a provider of the game's own. That may answer differently next time, so only its finding a service counts.
func (m *tracer) askProvider(p *domain.Box, s *search) value {
	answer := m.Invoke(m.MethodOf(p, "Lookup"), domain.Type(s.key))
	has, service := m.Test(m.Pick(answer, 1)), m.Pick(answer, 0)
	if !s.key.IsInterface() {
		has = m.And(has, m.Where(service, func(v value) cond.Cond {
			b, known := v.(*domain.Box)
			return cond.Of(!known || b.Type == s.key)
		}))
		service = m.Split(service, domain.Unbox)
	}
	s.present = m.Or(s.present, m.And(m.PC, has))
	m.Under(has.Not(), func() {
		service = m.Either(has, service, m.unseen(m.Unknown(trace.Lost, p.Type.String()+" is a Provider of the game's own"), s))
	})
	return service
}

// ask looks for a service that the game wants.
func (m *tracer) ask(provider value, key typekey.Key) (value, *search) {
	s := &search{key: key}
	m.Asked[key] = true
	return m.search(provider, s), s
}

// getService returns a service, as an interface value if boxed, and whether it is there.
func (m *tracer) getService(provider value, key typekey.Key, boxed bool) value {
	v, s := m.ask(provider, key)
	m.risk(trace.Absent, key, cond.False).Registries = s.registries // for the answer may yet prove to depend on an order
	if stray := m.strayClaims[key]; stray != nil {                  // it may have gone to this registry
		present := s.present
		v = m.Either(present, v, m.unseen(&domain.Unknown{Cause: trace.Cause{Kind: trace.Lost, At: stray}, Holder: domain.Gameplay}, s))
	}
	if boxed && !key.IsInterface() {
		v = m.Either(s.present, &domain.Box{Type: key, Value: v}, domain.Nil)
	}
	return domain.Results(v, domain.Bool(m.Given(s.present, m.PC)))
}

func (m *tracer) getByType(r request) value {
	return m.Split(r.get(runtimeapi.Type), func(t value) value {
		key, _ := t.(domain.Type)
		return m.getService(r.get(runtimeapi.Provider), cmp.Or(typekey.Key(key), typekey.Unknown), true)
	})
}

func (m *tracer) must(r request) value {
	v, risk := m.need(r.get(runtimeapi.Provider), r.key, m.current().building)
	if risk.Happens == trace.Yes && m.Recovers(m.Began()-1) {
		mayBeMeant(risk)
	}
	return v
}

// need returns a service that must be there, for a step unless that is nil. Where it is not,
// the run goes on with an unknown one, so that one mistake hides no other.
func (m *tracer) need(provider value, key typekey.Key, step *trace.Step) (value, *trace.Risk) {
	v, s := m.ask(provider, key)
	if !m.May(s.present) {
		m.CatchUp()
		v, s = m.ask(provider, key)
	}
	r := m.risk(trace.Absent, key, s.present.Not())
	r.Claims, r.Registries, r.For, r.Concurrent = s.claims, s.registries, step, m.Task.Goroutines() > 0
	if step != nil {
		step.Needs = append(step.Needs, r)
	}
	switch r.Happens {
	case trace.No:
		return v, r
	case trace.Maybe:
		r.Doubt = cmp.Or(s.doubt, r.Doubt)
	}
	absent := m.Unknown(trace.Input, "the service may be absent")
	absent.NotNil = true
	return m.Either(s.present, v, absent), r
}
