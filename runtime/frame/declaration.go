package frame

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/runtime/internal/absent"
	"github.com/vixvet/vixvet/runtime/internal/fault"
	"github.com/vixvet/vixvet/runtime/internal/typeof"
	"github.com/vixvet/vixvet/runtime/service"
)

// A Declaration says how to build a system from services. It comes from
// [Declared], [Of] or [Make].
type Declaration struct {
	system reflect.Type
	made   *recipe      // nil for a marked type, which is looked up when needed
	phase  *order.Phase // the one that its module gave, if any
}

type recipe struct {
	system   reflect.Type
	requires []reflect.Type
	create   func(service.Provider) (System, error)
	sortKey  string
}

// Of returns the declaration of T, or of the type that T points to, which must
// have one of the two markers. For any other type it returns a declaration that
// cannot be created, which a loop reports as [Missing]. It may be used in a
// package-level variable, before the generated code has run.
func Of[T any]() Declaration {
	return Declaration{system: typeof.Named(reflect.TypeFor[T]())}
}

// Make returns a declaration for a system that has no marker. It does not join
// [Declared]: pass it to [Loop.Load], [Loop.AddEach] or a module's builder. create
// may use [service.Must], whose failure is reported as [Missing].
func Make[T System](create func(service.Provider) (T, error)) Declaration {
	r := newRecipe(create, nil)
	return Declaration{system: r.system, made: r}
}

func newRecipe[T any](create func(service.Provider) (T, error), requires []reflect.Type) *recipe {
	return &recipe{
		system:   typeof.Named(reflect.TypeFor[T]()),
		requires: requires,
		create: func(p service.Provider) (System, error) {
			if create == nil {
				return nil, errors.New("its constructor is a nil function")
			}
			v, err := create(p)
			if err != nil {
				return nil, fmt.Errorf("its constructor failed: %w", err)
			}
			return asSystem(v, &v)
		},
	}
}

// asSystem chooses between a constructor's result and a pointer to it: the
// result itself, unless the loop could do more with the pointer.
func asSystem(value, pointer any) (System, error) {
	if typeof.IsNil(value) {
		return nil, errors.New("its constructor returned nil")
	}
	if gains[System](value, pointer) || gains[Conditional](value, pointer) || gains[io.Closer](value, pointer) ||
		hasDraw(reflect.TypeOf(pointer)) && !hasDraw(reflect.TypeOf(value)) {
		value = pointer
	}
	s, ok := value.(System)
	if !ok {
		return nil, errors.New(`it has no method Update(frame.Tick) error; add one, or run "vixvet gen" again`)
	}
	return s, nil
}

func gains[I any](value, pointer any) bool {
	if _, ok := pointer.(I); !ok {
		return false
	}
	_, ok := value.(I)
	return !ok
}

// hasDraw reports whether t has a Draw method. Its parameter may be of any type,
// since only [DrawOn] knows the screen's.
func hasDraw(t reflect.Type) bool {
	_, ok := t.MethodByName("Draw")
	return ok
}

func (d Declaration) recipe() *recipe {
	if d.made != nil {
		return d.made
	}
	return declaredRecipe(d.system)
}

// Type returns the system's named type, never a pointer to it. It is nil for
// the zero Declaration.
func (d Declaration) Type() reflect.Type { return d.system }

// String returns the system's type, such as shop.Restock.
func (d Declaration) String() string { return fmt.Sprint(d.system) }

// Requires returns the types of the constructor's parameters, in order. It is
// empty for a declaration from [Make], whose needs show only when it runs.
func (d Declaration) Requires() []reflect.Type {
	if r := d.recipe(); r != nil {
		return slices.Clone(r.requires)
	}
	return nil
}

// Create builds a new system from p's services, and adds it to no loop. The
// error names the system and why it could not be built: every service that p
// lacks, or the constructor's error, nil result or panic.
func (d Declaration) Create(p service.Provider) (System, error) {
	s, err := d.create(p)
	if err != nil {
		return nil, fault.WithStacks(missing(d, err).err())
	}
	return s, nil
}

func (d Declaration) create(p service.Provider) (System, error) {
	if d.system == nil {
		return nil, errors.New("its declaration is the zero value; use frame.Of or frame.Make")
	}
	r := d.recipe()
	if r == nil {
		return nil, errors.New(`it is not declared; mark it //vixen:system and run "vixvet gen", or use frame.Make`)
	}
	if p == nil {
		p = new(service.Registry)
	}
	var s System
	err := fault.Catch(func() (err error) {
		var lacking []reflect.Type
		for _, key := range r.requires {
			if _, ok := p.Lookup(key); !ok && !slices.Contains(lacking, key) {
				lacking = append(lacking, key)
			}
		}
		if lacking != nil {
			return absent.New(p, lacking...)
		}
		s, err = r.create(p)
		return err
	})
	return s, err
}
