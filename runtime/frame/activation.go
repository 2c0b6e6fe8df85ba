package frame

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/runtime/internal/absent"
	"github.com/vixvet/vixvet/runtime/internal/placed"
	"github.com/vixvet/vixvet/runtime/service"
)

// An Activation is the outcome of adding declarations to a loop. A system that
// cannot be built stops no other, so read Missing, or call [Activation.Err].
type Activation struct {
	Running []System  // the systems that were built, in order of adding
	Missing []Missing // those that were not
}

// Err returns nil if every system is running, and otherwise an error with one
// line for each [Missing], which wraps the constructors' errors.
func (a Activation) Err() error {
	var errs []error
	for _, m := range a.Missing {
		errs = append(errs, m.err())
	}
	return errors.Join(errs...)
}

// Missing says why a system is not running.
type Missing struct {
	System   reflect.Type   // the named type, never its pointer
	Services []reflect.Type // every service that it lacks; empty if it failed for another reason
	Err      error          // the reason, whichever it is; it wraps a constructor's error
}

func missing(d Declaration, err error) Missing {
	m := Missing{System: d.system, Err: err}
	if lacking, ok := errors.AsType[*absent.Error](err); ok {
		m.Services = slices.Clone(lacking.Keys)
	}
	return m
}

// String returns one line that names the system and the reason. For a service
// that is absent it names a near match, if one is registered.
func (m Missing) String() string {
	return strings.NewReplacer("\r\n", "; ", "\n", "; ").Replace(m.err().Error())
}

func (m Missing) err() error {
	name := "a system"
	if m.System != nil {
		name = m.System.String()
	}
	switch {
	case m.Err != nil:
		return fmt.Errorf("%s is not running: %w", name, m.Err)
	case len(m.Services) > 0:
		return fmt.Errorf("%s is not running: %w", name, absent.New(nil, m.Services...))
	}
	return fmt.Errorf("%s is not running", name)
}

// AddDeclared builds every system of [Declared] from p and adds it. A host does
// this by itself, so a call on a host's loop adds each system a second time.
func (l *Loop) AddDeclared(p service.Provider) Activation {
	return l.AddEach(p, Declared()...)
}

// AddDeclaredFunc is like [Loop.AddDeclared] for the declarations that keep
// accepts, such as one of two projects linked into a program. The others are
// neither built nor [Missing]. A nil keep accepts all.
func (l *Loop) AddDeclaredFunc(p service.Provider, keep func(Declaration) bool) Activation {
	return l.AddEach(p, slices.DeleteFunc(Declared(), func(d Declaration) bool { return keep != nil && !keep(d) })...)
}

// AddEach builds the given systems from p and adds them in the order listed,
// which suits a scene. During a frame they are built at once, and join when it ends.
func (l *Loop) AddEach(p service.Provider, declarations ...Declaration) Activation {
	in, isPlaced := p.(placed.In)
	if isPlaced {
		p = in.Provider
	}
	l.entries = slices.Grow(l.entries, len(declarations))
	var a Activation
	for _, d := range declarations {
		s, err := d.create(p)
		if err != nil {
			a.Missing = append(a.Missing, missing(d, err))
			continue
		}
		e := newEntry(s)
		if isPlaced {
			// Build has checked this, unless an interface given to Make hid the type.
			if err := compose.CheckSystem(compose.System{Type: e.Name, Phase: in.Phase, Named: e.phases}); err != nil {
				a.Missing = append(a.Missing, missing(d, errors.Join(err, closeSystem(s))))
				continue
			}
			e.Phase = in.Phase
		}
		l.add(e)
		a.Running = append(a.Running, s)
	}
	return a
}
