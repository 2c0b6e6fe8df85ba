// Package service is a game's registry of services, which holds one for each static type.
//
// The key is the type argument, not the value's dynamic type. Add(r, &Grid{})
// registers a *Grid; to register it as an interface that *Grid implements, write
// Add[Terrain](r, &Grid{}). Two callbacks with one signature, or two numbers,
// each need a named type of their own.
//
// Registering twice, registering nil and asking Must for an absent service are
// mistakes in the program, so they panic, with an error that names the type and
// the lines involved. Package host returns such a panic as an error.
package service

import (
	"reflect"
	"sync"

	"github.com/vixvet/vixvet/runtime/internal/absent"
	"github.com/vixvet/vixvet/runtime/internal/fault"
	"github.com/vixvet/vixvet/runtime/internal/typeof"
)

// A Provider supplies services by type.
type Provider interface {
	// Lookup returns the service registered under key, and whether there is one.
	Lookup(key reflect.Type) (any, bool)
}

// A Registry is a [Provider] that services are added to. The zero value is
// empty and ready. It is safe for concurrent use, and reads take no lock. It
// must not be copied after first use.
type Registry struct {
	parent Provider
	slots  sync.Map // reflect.Type to *slot
}

type slot struct {
	service any
	plain   bool // registered by AddValue, so it may hold nil
	site    fault.Site
}

// Child returns an empty registry that falls back on parent, such as a scene's
// services over the game's. What is added to the child shadows the parent's
// service of that type, and never changes the parent.
func Child(parent Provider) *Registry { return &Registry{parent: parent} }

// Add registers s, a shared service, under the type T. It panics if r already
// has a T of its own, or if s is a nil pointer, map, slice, channel or function,
// even inside an interface.
func Add[T any](r *Registry, s T) {
	r.claim("service.Add", reflect.TypeFor[T](), &slot{service: s, site: fault.Caller()})
}

// AddValue registers v, a plain value such as an id, a handle or settings,
// under the type T. Zero and nil count as registered. It panics if r already
// has a T of its own.
func AddValue[T any](r *Registry, v T) {
	r.claim("service.AddValue", reflect.TypeFor[T](), &slot{service: v, plain: true, site: fault.Caller()})
}

// Replace registers s under the type T whether or not r has a T already.
// Systems that were given the old service keep it. Replace panics if s is nil,
// unless it replaces what [AddValue] registered.
func Replace[T any](r *Registry, s T) {
	key := reflect.TypeFor[T]()
	next := &slot{service: s, site: fault.Caller()}
	if old := r.find(key); old != nil {
		next.plain = old.plain
	}
	r.check("service.Replace", key, next)
	r.slots.Store(key, next)
}

func (r *Registry) claim(call string, key reflect.Type, s *slot) {
	r.check(call, key, s)
	held, taken := r.slots.LoadOrStore(key, s)
	if !taken {
		return
	}
	first, second := held.(*slot).site.String(), s.site.String()
	if first == second {
		panic(fault.Misuse("%v is registered twice, since %s ran again; use a new service.Child each time, or service.Replace", key, first))
	}
	panic(fault.Misuse("%v is registered twice, at %s and at %s; remove one, or use service.Replace", key, first, second))
}

func (r *Registry) check(call string, key reflect.Type, s *slot) {
	if r == nil {
		panic(fault.Misuse("%s of %v at %v: the registry is nil", call, key, s.site))
	}
	if !s.plain && typeof.IsNil(s.service) {
		panic(fault.Misuse("%s of %v at %v: the service is nil, so a system that used it would fail; create it before registering it", call, key, s.site))
	}
}

// find returns the slot for key in r or in the registries that it is a child of.
func (r *Registry) find(key reflect.Type) *slot {
	for ; r != nil; r, _ = r.parent.(*Registry) {
		if s, ok := r.slots.Load(key); ok {
			return s.(*slot)
		}
	}
	return nil
}

// Lookup returns the service registered under key in r or, failing that, in its parent.
func (r *Registry) Lookup(key reflect.Type) (any, bool) {
	if r == nil {
		return nil, false
	}
	if s, ok := r.slots.Load(key); ok {
		return s.(*slot).service, true
	}
	if r.parent == nil {
		return nil, false
	}
	return r.parent.Lookup(key)
}

// Keys returns, in no particular order, the types registered in r and, if that
// has a Keys method too, in its parent. Any [Provider] with this method gets
// near matches in the messages about services that it lacks.
func (r *Registry) Keys() []reflect.Type {
	if r == nil {
		return nil
	}
	var keys []reflect.Type
	if parent, ok := r.parent.(absent.Lister); ok {
		for _, key := range parent.Keys() {
			if _, shadowed := r.slots.Load(key); !shadowed {
				keys = append(keys, key)
			}
		}
	}
	for key := range r.slots.Range {
		keys = append(keys, key.(reflect.Type))
	}
	return keys
}

// Get returns the service of type T, and whether p has one. A nil p has none.
func Get[T any](p Provider) (T, bool) {
	var zero T
	if p == nil {
		return zero, false
	}
	v, ok := p.Lookup(reflect.TypeFor[T]())
	if !ok || v == nil { // AddValue of a nil interface leaves nothing to assert on
		return zero, ok
	}
	s, ok := v.(T)
	return s, ok
}

// Must returns the service of type T, and panics if p has none. In a function
// given to frame.Make, the panic becomes a line of the activation's Missing.
func Must[T any](p Provider) T {
	s, ok := Get[T](p)
	if !ok {
		panic(lacks(p, reflect.TypeFor[T](), fault.Caller()))
	}
	return s
}

func lacks(p Provider, key reflect.Type, site fault.Site) error {
	if p != nil {
		if v, ok := p.Lookup(key); ok {
			return fault.Misuse("service.Must at %v: asked for %v, the provider %T returned a %T", site, key, p, v)
		}
	}
	return fault.Misuse("service.Must at %v: %w", site, absent.New(p, key))
}
