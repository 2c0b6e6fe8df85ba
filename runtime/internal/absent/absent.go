// Package absent describes services that a provider lacks.
package absent

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/vixvet/vixvet/runtime/internal/typeof"
)

// An Error lists services that were asked for and are not registered.
type Error struct {
	Keys  []reflect.Type
	hints []string
}

// A Provider is a service.Provider.
type Provider interface {
	Lookup(key reflect.Type) (any, bool)
}

// Lister is a provider that can say what it holds, as a service.Registry does.
type Lister interface {
	Provider
	Keys() []reflect.Type
}

// New returns the error for keys, with the near matches that p holds.
func New(p Provider, keys ...reflect.Type) *Error {
	e := &Error{Keys: keys}
	if l, ok := p.(Lister); ok {
		held := l.Keys()
		for _, key := range keys {
			if hint := nearMatch(l, held, key); hint != "" {
				e.hints = append(e.hints, hint)
			}
		}
	}
	return e
}

func (e *Error) Error() string {
	names := make([]string, len(e.Keys))
	for i, key := range e.Keys {
		names[i] = key.String()
	}
	last := len(names) - 1
	text := names[last] + " is not registered"
	if last > 0 {
		text = strings.Join(names[:last], ", ") + " and " + names[last] + " are not registered"
	}
	return strings.Join(append([]string{text}, e.hints...), "; ")
}

// A likeness is a way in which a registered key resembles an absent one, the closest first.
type likeness int

const (
	otherIndirection likeness = iota // T for *T, or *T for T
	implements                       // a type for an interface that it implements
	holds                            // an interface for the type of the service inside it
	namesake                         // a type of the same name from elsewhere
	unlike
)

func resemblance(p Provider, key, want reflect.Type) likeness {
	if key == want {
		return unlike
	}
	if typeof.Named(key) == typeof.Named(want) {
		return otherIndirection
	}
	if want.Kind() == reflect.Interface && want.NumMethod() > 0 && key.Implements(want) {
		return implements
	}
	if key.Kind() == reflect.Interface {
		if v, _ := p.Lookup(key); reflect.TypeOf(v) == want {
			return holds
		}
	}
	if name := typeof.Named(key).Name(); name != "" && name == typeof.Named(want).Name() {
		return namesake
	}
	return unlike
}

// nearMatch describes the key among held that was most likely meant to be want.
func nearMatch(p Provider, held []reflect.Type, want reflect.Type) string {
	var near reflect.Type
	best := unlike
	for _, key := range held {
		if l := resemblance(p, key, want); l < best || l == best && l != unlike && fullName(key) < fullName(near) {
			near, best = key, l
		}
	}
	switch best {
	case otherIndirection:
		return fmt.Sprintf("%v is registered, but a pointer and a value are different keys", near)
	case implements:
		return fmt.Sprintf("%v is registered and implements %v, but the key is the static type: use service.Add[%[2]v]", near, want)
	case holds:
		return fmt.Sprintf("%v is registered and holds a %v, but the key is the static type: ask for %[1]v", near, want)
	case namesake:
		return fmt.Sprintf("%v is registered, but that is another type, declared in %q", near, typeof.Named(near).PkgPath())
	}
	return ""
}

func fullName(t reflect.Type) string { return t.String() + " " + typeof.Named(t).PkgPath() }
