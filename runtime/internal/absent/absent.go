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

// nearMatch describes the key among held that was most likely meant to be want.
func nearMatch(p Provider, held []reflect.Type, want reflect.Type) string {
	named := typeof.Named(want)
	for _, key := range held {
		if key != want && typeof.Named(key) == named {
			return fmt.Sprintf("%v is, but a pointer and a value are different keys", key)
		}
	}
	for _, key := range held {
		if want.Kind() == reflect.Interface && want.NumMethod() > 0 && key != want && key.Implements(want) {
			return fmt.Sprintf("%v is and implements %v, but the key is the static type: register it with service.Add[%[2]v]", key, want)
		}
		if key.Kind() == reflect.Interface {
			if v, _ := p.Lookup(key); reflect.TypeOf(v) == want {
				return fmt.Sprintf("%v is and holds a %v, but the key is the static type: ask for %[1]v", key, want)
			}
		}
	}
	for _, key := range held {
		if other := typeof.Named(key); other != named && other.Name() != "" && other.Name() == named.Name() {
			return fmt.Sprintf("%v is, but that is another type of the same name, declared in %q rather than %q", key, other.PkgPath(), named.PkgPath())
		}
	}
	return ""
}
