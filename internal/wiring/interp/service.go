package interp

import (
	"cmp"
	"hash/maphash"
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// A registry has a field for each key, which holds a Claim, or zero if the key is absent.
const parentField = fixed + "parent"

var registryKey = typekey.Named(runtimeapi.Service, "service", "Registry").Pointer()

func (c *Claim) contents() []value      { return []value{c.service} }
func (c *Claim) sign(m *machine) uint64 { return maphash.Comparable(m.seed, c.Node) }

func (m *machine) newRegistry(parent value) pointer {
	return pointer{m.newCell(&record{fields: []member{{name: parentField, value: parent}}})}
}

func (m *machine) slotOf(registry *cell, key typekey.Key) *cell {
	return m.field(registry, inner+string(key), 0)
}

func (m *machine) register(r request) value {
	service := r.get(runtimeapi.Value)
	if isNil := m.knownNil(service, r.key); r.Effect == runtimeapi.Register {
		m.risk(NilService, r.key, isNil).Arg = 1
	}
	m.claim(r.get(runtimeapi.Registry), r.key, service, r.Effect == runtimeapi.Replace)
	return nil
}

// claim puts a service into a registry.
func (m *machine) claim(registry value, key typekey.Key, service value, replaces bool) {
	m.own(service)
	m.misuse(m.knownNil(registry, ""), "the registry is nil")
	m.eachCell(registry, func(c *cell) value {
		claim := &Claim{Event: m.event(0), Key: key, Registry: c.id, service: service}
		m.Claims = append(m.Claims, claim)
		if !key.Known() {
			m.strayClaim(typekey.Unknown, m.lose(m.because(lost, "the type of this service is not known")))
			return zero{}
		}
		slot := m.slotOf(c, key)
		held := m.load(slot)
		if u, ok := held.(*unknown); ok && c.id == 0 {
			m.strayClaim(key, m.doubtOf(u))
		}
		if !replaces {
			m.checkFree(held, claim)
		}
		m.store(slot, claim)
		return zero{}
	})
}

// checkFree notes the risk that a slot is taken.
func (m *machine) checkFree(held value, claim *Claim) {
	taken := m.where(held, func(v value) cond.Cond { _, ok := v.(*Claim); return cond.Of(ok) })
	r := m.risk(Taken, claim.Key, taken)
	r.Event = claim.Event
	for _, alt := range alternatives(held) {
		switch earlier := alt.value.(type) {
		case *unknown:
			if r.Happens == No && m.and(m.and(m.pc, alt.when), m.isThere(earlier)) != cond.False {
				r.Happens, r.Doubt = Maybe, m.doubtOf(earlier)
			}
		case *Claim:
			if r.Claims == nil {
				// It stands for whichever claim has taken the slot.
				some := *earlier
				if r.Claims = []*Claim{&some}; r.Happens == Yes {
					some.When = m.or(some.When, m.and(taken, m.or(some.When, m.pc)))
				}
			}
			if r.Happens == Maybe && m.Always(earlier.Event, claim.Event) && m.space.Implies(m.and(earlier.When, m.pc), alt.when) {
				r.Happens, r.Doubt, r.Claims = Yes, nil, []*Claim{earlier}
			}
		}
	}
	if r.Happens == Yes && m.survivesPanic(r.Claims[0].time) {
		m.mayBeMeant(r)
	}
}

// mayBeMeant makes a doubt of a panic for which the game seems to be ready.
func (m *machine) mayBeMeant(r *Risk) {
	r.Happens, r.Doubt = Maybe, &Doubt{Place: r.Place(), Reason: "the call panics, which a deferred function may recover from", Remedy: "ask with service.Get first"}
}

// survivesPanic reports whether a function that was entered after the given time is ready to recover.
func (m *machine) survivesPanic(since int) bool {
	for f := m.frame; f != nil && f.began > since; f = f.outer {
		if f.recovers {
			return true
		}
	}
	return false
}

func (m *machine) isThere(slot *unknown) cond.Cond {
	return m.ask(slot, question{about: "is there"}, nil)
}

// A search is the outcome of looking for a service.
type search struct {
	key        typekey.Key
	present    cond.Cond
	claims     []*Claim
	registries []int
	doubt      *Doubt // about a provider that is not known
	depth      int
}

// maxProviders is the longest chain of providers that is searched.
const maxProviders = 32

// search returns the service that a provider has for s.key, or zero.
func (m *machine) search(provider value, s *search) value {
	s.depth++
	defer func() { s.depth-- }()
	// unseen stands for what a provider that is not followed may have.
	unseen := func(u *unknown) value {
		there := m.isThere(u)
		s.present, s.doubt = m.or(s.present, m.and(m.pc, there)), cmp.Or(s.doubt, m.doubtOf(u))
		return m.either(there, u.part("service"), zero{})
	}
	found := func(c *Claim) value {
		if s.present = m.or(s.present, m.pc); !slices.Contains(s.claims, c) {
			s.claims = append(s.claims, c)
		}
		return c.service
	}
	return m.split(provider, func(p value) value {
		if b, ok := p.(*box); ok && b.typ == registryKey {
			return m.search(b.value, s)
		}
		switch p := p.(type) {
		case zero:
			return zero{}
		case *fallbacks:
			if claim := m.fallback(p, s.key); claim != nil {
				return found(claim)
			}
			return zero{}
		case *box:
			// A provider of the game's own may answer differently next time, so only its finding a service counts.
			answer := m.invoke(m.methodOf(p, "Lookup"), reflected(s.key))
			own, result := m.unknown(lost, p.typ.String()+" is a Provider of the game's own"), value(zero{})
			m.branch(m.test(m.pick(answer, 1)), func() {
				s.present, result = m.or(s.present, m.pc), m.split(m.pick(answer, 0), func(v value) value {
					if b, ok := v.(*box); ok && !s.key.IsInterface() {
						return b.value
					}
					return v
				})
			}, func() { result = m.either(m.pc, unseen(own), result) })
			return result
		}
		if s.depth > maxProviders {
			return unseen(m.unknown(lost, "the chain of registries is too long"))
		}
		return m.eachCell(p, func(c *cell) value {
			s.registries = append(s.registries, c.id)
			return m.split(m.load(m.slotOf(c, s.key)), func(held value) value {
				switch held := held.(type) {
				case *Claim:
					return found(held)
				case *unknown:
					return unseen(held)
				}
				return m.search(m.load(m.field(c, parentField, 0)), s)
			})
		})
	})
}

func (m *machine) lookUpService(provider value, key typekey.Key) (value, *search) {
	s := &search{key: key}
	m.Asked[key] = true
	if !key.Known() {
		provider = m.unknown(lost, "the type of this service is not known")
	}
	return m.search(provider, s), s
}

func (m *machine) getService(r request) value {
	v, s := m.lookUpService(r.get(runtimeapi.Provider), r.key)
	return results(v, truth(m.space.Given(s.present, m.pc)))
}

func (m *machine) getByType(r request) value {
	return m.split(r.get(runtimeapi.Type), func(t value) value {
		key, ok := t.(reflected)
		if !ok {
			u := m.unknown(lost, "the type that is looked up here is not known")
			u.results = true
			return u
		}
		v, s := m.lookUpService(r.get(runtimeapi.Registry), typekey.Key(key))
		if !s.key.IsInterface() {
			v = m.either(s.present, &box{typ: s.key, value: v}, zero{})
		}
		return results(v, truth(m.space.Given(s.present, m.pc)))
	})
}

func (m *machine) must(r request) value {
	v, risk := m.need(r.get(runtimeapi.Provider), r.key)
	if risk.Happens == Yes && m.frame.recovers {
		m.mayBeMeant(risk)
	}
	return v
}

// need returns a service that must be there. Where it is not, the run goes on
// with an unknown one, so that one mistake hides no other.
func (m *machine) need(provider value, key typekey.Key) (value, *Risk) {
	v, s := m.lookUpService(provider, key)
	r := m.risk(Absent, key, s.present.Not())
	r.Claims, r.Registries = s.claims, s.registries
	if r.Happens == Maybe {
		r.Doubt = cmp.Or(s.doubt, r.Doubt)
	} else if r.Happens == Yes && m.initializing != nil {
		r.initializing = m.initializing.Name.Package()
	}
	if r.For = m.building; r.For != nil {
		r.For.Needs = append(r.For.Needs, r)
	}
	if r.Happens == No {
		return v, r
	}
	return m.either(s.present, v, &unknown{cause: m.because(input, "the service may be absent"), holder: gameplay, set: true}), r
}
