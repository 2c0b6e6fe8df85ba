package frame

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/runtime/internal/typeof"
)

// An entry is a system in a loop, with what decides its place.
type entry struct {
	order.System[reflect.Type]
	system System
	phases []order.Phase // those that its type names
}

func newEntry(s System) entry {
	t := typeof.Value(s)
	traits := traitsOf(t)
	e := entry{system: s, phases: traits.phases}
	e.System = order.System[reflect.Type]{ID: t, Name: Name(s), Phase: order.Update, After: traits.after, Before: traits.before}
	if f, ok := s.(*funcSystem); ok {
		e.Phase = order.Phase(f.phase)
	} else if len(e.phases) > 0 {
		e.Phase = e.phases[0]
	}
	return e
}

// A plan is a loop's systems laid out so that a frame only ranges over slices.
type plan struct {
	phases  [PostRender + 1][]System
	drawers []drawingSystem
	err     error
}

type drawingSystem struct {
	Drawer
	system System
}

func (l *Loop) planned() *plan {
	if l.plan == nil {
		l.plan = newPlan(l.entries, l.err)
	}
	return l.plan
}

func newPlan(entries []entry, optionErr error) *plan {
	errs := []error{optionErr}
	systems := make([]order.System[reflect.Type], len(entries))
	reported := map[reflect.Type]bool{}
	for i, e := range entries {
		systems[i] = e.System
		if len(e.phases) > 1 && !reported[e.ID] {
			reported[e.ID] = true
			errs = append(errs, errors.New(order.TwoPhases(e.Name, e.phases)))
		}
	}
	run, problems := order.Sort(systems)
	for _, problem := range problems {
		errs = append(errs, errors.New(problem.Message))
	}

	p := &plan{err: errors.Join(errs...)}
	for _, i := range run {
		e := &entries[i]
		p.phases[e.Phase] = append(p.phases[e.Phase], e.system)
		if d, ok := e.system.(Drawer); ok {
			p.drawers = append(p.drawers, drawingSystem{d, e.system})
		}
	}
	return p
}

// Err returns why the loop cannot run, or nil: a cycle, an edge against the
// phases or to the system itself, a type with two phases, or a bad option.
// While there is such an error, every frame returns it and runs nothing.
func (l *Loop) Err() error { return l.planned().err }

// Systems returns the loop's systems in the order that they run.
func (l *Loop) Systems() []System { return slices.Concat(l.planned().phases[:]...) }

// String lists the systems in the order that they run, under their phases,
// followed by [Loop.Err] if there is one.
func (l *Loop) String() string {
	p := l.planned()
	var b strings.Builder
	for phase, systems := range p.phases {
		if len(systems) > 0 {
			fmt.Fprintln(&b, Phase(phase))
		}
		for _, s := range systems {
			fmt.Fprintf(&b, "  %s\n", Name(s))
		}
	}
	if b.Len() == 0 {
		b.WriteString("No systems\n")
	}
	if p.err != nil {
		fmt.Fprintf(&b, "Cannot run: %v\n", p.err)
	}
	return b.String()
}
