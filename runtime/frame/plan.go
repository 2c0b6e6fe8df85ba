package frame

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime/trace"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/runtime/internal/traits"
	"github.com/vixvet/vixvet/runtime/internal/typeof"
)

// An entry is a system in a loop, with what decides its place.
type entry struct {
	traits.Traits
	id     reflect.Type // the system's, without a pointer
	phase  order.Phase
	system System
	runner System // the system inside its middleware; set as it joins
	err    error  // from the middleware
}

func newEntry(s System) entry {
	id := typeof.Value(s)
	e := entry{Traits: traits.Of(id), id: id, phase: order.Update, system: s}
	if f, ok := s.(*funcSystem); ok {
		e.phase = order.Phase(f.phase)
	} else if len(e.Phases) > 0 {
		e.phase = e.Phases[0]
	}
	return e
}

// A plan is a loop's systems laid out so that a frame only ranges over slices.
type plan struct {
	phases  [PostRender + 1][]System
	runners [PostRender + 1][]System // parallel to phases: what a frame calls
	traced  bool                     // whether the runners make trace regions
	drawers []System                 // those with a Draw method of any kind
	err     error
}

// planned returns the plan, which is made again once the systems have changed,
// or a trace has started or stopped.
func (l *Loop) planned() *plan {
	if traced := trace.IsEnabled(); l.plan == nil || l.plan.traced != traced {
		l.plan = newPlan(l.entries, l.stepErr, traced)
	}
	return l.plan
}

// A kind is what a plan works out once for all the systems of one type.
type kind struct {
	groups []reflect.Type
	draws  bool
}

func newPlan(entries []entry, stepErr error, traced bool) *plan {
	errs := []error{stepErr}
	var targets traits.Targets
	for i := range entries {
		targets.Add(entries[i].After)
		targets.Add(entries[i].Before)
	}
	kinds := map[reflect.Type]kind{}
	systems := make([]order.System[reflect.Type], len(entries))
	for i := range entries {
		e := &entries[i]
		k, known := kinds[e.id]
		if !known {
			k = kind{targets.Groups(e.id, e.Embeds), hasDraw(reflect.PointerTo(e.id))}
			kinds[e.id] = k
			if len(e.Phases) > 1 {
				errs = append(errs, errors.New(order.TwoPhases(Name(e.system), e.Phases)))
			}
		}
		if e.err != nil {
			errs = append(errs, e.err)
		}
		systems[i] = order.System[reflect.Type]{ID: e.id, Name: Name(e.system), Phase: e.phase, After: e.After, Before: e.Before, Groups: k.groups}
	}
	run, problems := order.Sort(systems)
	for _, problem := range problems {
		errs = append(errs, errors.New(problem.Message))
	}

	p := &plan{traced: traced, err: errors.Join(errs...)}
	for _, i := range run {
		e := &entries[i]
		runner := e.runner
		if traced {
			runner = tracedSystem{systems[i].Name, runner}
		}
		if c, ok := e.system.(Conditional); ok {
			runner = &pausable{c, runner}
		}
		p.phases[e.phase], p.runners[e.phase] = append(p.phases[e.phase], e.system), append(p.runners[e.phase], runner)
		if kinds[e.id].draws {
			p.drawers = append(p.drawers, e.system)
		}
	}
	return p
}

type pausable struct {
	condition Conditional
	runner    System
}

func (p *pausable) Update(t Tick) error {
	if !p.condition.ShouldRun(t) {
		return nil
	}
	return p.runner.Update(t)
}

type tracedSystem struct {
	name   string
	runner System
}

func (s tracedSystem) Update(t Tick) error {
	defer trace.StartRegion(context.Background(), s.name).End()
	return s.runner.Update(t)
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
