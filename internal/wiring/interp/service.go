package interp

import (
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

func (*Registry) escape(*machine) {}

func newRegistry(parent *Registry, made bool) *Registry {
	return &Registry{Made: made, parent: parent, services: map[typekey.Key]*cell{}}
}

func (m *machine) registry(v value) *Registry {
	return cast(m, m.deref(v), func(fresh bool) *Registry { return newRegistry(nil, fresh) })
}

// provider returns the registry behind a service.Provider.
func (m *machine) provider(v value) *Registry {
	if b, ok := v.(*box); ok {
		v = b.value
	}
	return m.registry(v)
}

func (m *machine) serviceCall(name symbol.Name, key typekey.Key, args []value) value {
	switch name {
	case runtimeapi.Add, runtimeapi.AddValue, runtimeapi.Replace:
		m.claim(m.registry(args[0]), key, args[1], name == runtimeapi.Replace)
	case runtimeapi.Child:
		return m.object(newRegistry(m.provider(args[0]), true))
	case runtimeapi.Get:
		return results(m.lookup(m.provider(args[0]), key), new(unknown))
	case runtimeapi.Must:
		r := m.provider(args[0])
		if r.needs != nil {
			*r.needs = append(*r.needs, Claim{Event: Event{When: m.guard}, Key: key})
		}
		return m.lookup(r, key)
	}
	return nil
}

func (m *machine) claim(r *Registry, key typekey.Key, service value, replaces bool) {
	m.wirings++
	m.trace.Claims = append(m.trace.Claims, Claim{Event: m.event(0), Registry: r, Key: key, Replaces: replaces})
	if m.escape(service); !key.Known() {
		return
	}
	if r.services[key] == nil {
		r.services[key] = m.newCell(m.lookup(r.parent, key))
	}
	m.store(r.services[key], service)
}

func (m *machine) lookup(r *Registry, key typekey.Key) value {
	for ; r != nil; r = r.parent {
		if c := r.services[key]; c != nil {
			return m.load(c)
		}
	}
	return new(unknown)
}
