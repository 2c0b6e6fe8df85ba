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
	systems []System            // in the order that they run
	runners []System            // parallel to systems: what a frame calls
	starts  [PostRender + 2]int // where each phase begins in those, and then their length
	traced  bool                // whether the runners make trace regions
	drawers []System            // those with a Draw method of any kind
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

func newPlan(entries []entry, stepErr error, traced bool) *plan {
	errs := []error{stepErr}
	var groups traits.Groups
	for i := range entries {
		groups.NoteTargets(entries[i].After)
		groups.NoteTargets(entries[i].Before)
	}
	reported := map[reflect.Type]bool{}
	systems := make([]order.System[reflect.Type], len(entries))
	for i := range entries {
		e := &entries[i]
		name := Name(e.system)
		systems[i] = order.System[reflect.Type]{ID: e.id, Name: name, Phase: e.phase, After: e.After, Before: e.Before, Groups: groups.Of(e.id, e.Embeds)}
		if len(e.Phases) > 1 && !reported[e.id] {
			reported[e.id] = true
			errs = append(errs, errors.New(order.TwoPhases(name, e.Phases)))
		}
		if e.err != nil {
			errs = append(errs, e.err)
		}
	}
	run, problems := order.Sort(systems)
	for _, problem := range problems {
		errs = append(errs, errors.New(problem.Message))
	}

	p := &plan{traced: traced, err: errors.Join(errs...)}
	p.systems, p.runners = make([]System, len(run)), make([]System, len(run))
	for n, i := range run {
		e := &entries[i]
		runner := e.runner
		if traced {
			runner = tracedSystem{systems[i].Name, runner}
		}
		if c, ok := e.system.(Conditional); ok {
			runner = &pausable{c, runner}
		}
		p.systems[n], p.runners[n] = e.system, runner
		p.starts[e.phase+1]++
		if hasDraw(reflect.TypeOf(e.system)) {
			p.drawers = append(p.drawers, e.system)
		}
	}
	for phase := range PostRender + 1 {
		p.starts[phase+1] += p.starts[phase]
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
func (l *Loop) Systems() []System { return slices.Clone(l.planned().systems) }

// String lists the systems in the order that they run, under their phases,
// followed by [Loop.Err] if there is one.
func (l *Loop) String() string {
	p := l.planned()
	var b strings.Builder
	for phase := range PostRender + 1 {
		systems := p.systems[p.starts[phase]:p.starts[phase+1]]
		if len(systems) > 0 {
			fmt.Fprintln(&b, phase)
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
