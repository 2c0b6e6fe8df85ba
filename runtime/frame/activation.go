package frame

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/runtime/internal/absent"
	"github.com/vixvet/vixvet/runtime/internal/fault"
	"github.com/vixvet/vixvet/runtime/service"
)

// An Activation is the outcome of adding declarations to a loop. A system that
// cannot be built stops no other, so read Missing, or call [Activation.Err].
type Activation struct {
	Running []System  // the systems that were built, in order of adding
	Missing []Missing // those that were not

	closing error // from the systems that the call closed
}

// Err returns nil if every system is running, and otherwise an error with one
// line for each [Missing], which wraps the constructors' errors. After
// [Loop.Load] it also has the errors from closing the old systems.
//
// If a constructor panicked, its stack follows those lines.
func (a Activation) Err() error {
	errs := []error{a.closing}
	for _, m := range a.Missing {
		errs = append(errs, m.err())
	}
	return fault.WithStacks(errors.Join(errs...))
}

// Missing says why a system is not running.
type Missing struct {
	System   reflect.Type   // the named type, never its pointer
	Services []reflect.Type // every service that it lacks; empty if it failed for another reason
	Err      error          // the reason, whichever it is; it wraps a constructor's error, or has its panic and stack
}

func missing(d Declaration, err error) Missing {
	m := Missing{System: d.system, Err: fault.WithStacks(err)}
	if lacking, ok := errors.AsType[*absent.Error](err); ok {
		m.Services = slices.Clone(lacking.Keys)
	}
	return m
}

// String returns one line that names the system and the reason. For a service
// that is absent it names a near match, if one is registered.
func (m Missing) String() string {
	return strings.NewReplacer("\r\n", "; ", "\n", "; ").Replace(fault.Brief(m.err()))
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

// AddEach builds the given systems from p and adds them in the order listed.
// During a frame they are built at once, and join when it ends. If a constructor
// changes the scene, the call is overtaken as [Loop.Load] describes.
func (l *Loop) AddEach(p service.Provider, declarations ...Declaration) Activation {
	var a Activation
	scene := l.scene
	l.entries = slices.Grow(l.entries, len(declarations))
	for _, d := range declarations {
		e, err := d.entry(p)
		if err != nil {
			a.Missing = append(a.Missing, missing(d, err))
		}
		if l.scene != scene {
			// The new scene's Close takes the systems that were added before this one.
			a.Running, a.closing = nil, closeSystem(e.system)
			break
		}
		if err == nil {
			l.add(e)
			a.Running = append(a.Running, e.system)
		}
	}
	return a
}

// Load changes the scene: it closes the loop's systems as [Loop.Close] does, and
// builds the given ones from p as [Loop.AddEach] does.
//
// During a frame the new systems are built at once. The old ones finish the
// frame and are then closed, and the frame returns any errors from that.
//
// Of several scene changes, the last one asked for wins. What the others built
// is closed and never runs. That includes a change asked for by a constructor or
// a Close method during this call, which then builds nothing more, and reports
// no system as running.
func (l *Loop) Load(p service.Provider, declarations ...Declaration) Activation {
	scene := l.scene + 1
	closing := l.Close()
	if l.scene != scene {
		return Activation{closing: closing}
	}
	a := l.AddEach(p, declarations...)
	a.closing = errors.Join(closing, a.closing)
	return a
}

// entry builds the system, and puts it in the phase that its module gave.
func (d Declaration) entry(p service.Provider) (entry, error) {
	s, err := d.create(p)
	if err != nil {
		return entry{}, err
	}
	e := newEntry(s)
	if d.phase != nil {
		// Build has checked this, unless an interface given to Make hid the type.
		if err := compose.CheckSystem(compose.System{Type: Name(s), Phase: *d.phase, Named: e.Phases}); err != nil {
			return entry{}, errors.Join(err, closeSystem(s))
		}
		e.phase = *d.phase
	}
	return e, nil
}
