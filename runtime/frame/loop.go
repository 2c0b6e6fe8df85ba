package frame

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"
	"time"

	"github.com/vixvet/vixvet/runtime/internal/fault"
	"github.com/vixvet/vixvet/runtime/internal/typeof"
)

// A Loop holds systems and runs them in order. It owns no clock: its caller
// says how much time has passed, so equal deltas replay equally.
//
// The zero value is an empty loop with the default options. A Loop is for one
// goroutine at a time.
type Loop struct {
	entries []entry // in order of adding
	plan    *plan   // nil once entries have changed
	clock   clock
	err     error // from an option

	inFrame  bool
	deferred []func() error // what systems asked for during this frame

	counts      map[reflect.Type]int // of entries; kept once there is an onDuplicate
	onDuplicate func(reflect.Type)
}

// An Option configures a new [Loop].
type Option func(*Loop)

// FixedStep sets the game time that one run of [FixedUpdate] covers. The
// default is a sixtieth of a second. A step that is not positive is an error
// from [Loop.Err] and from every frame.
func FixedStep(step time.Duration) Option {
	return func(l *Loop) {
		l.clock.step, l.err = step, nil
		if step <= 0 {
			l.err = fmt.Errorf("frame.FixedStep(%v): the step must be positive", step)
		}
	}
}

// NewLoop returns an empty loop.
func NewLoop(options ...Option) *Loop {
	l := new(Loop)
	for _, apply := range options {
		if apply != nil {
			apply(l)
		}
	}
	return l
}

// Add adds systems that are already built. It never removes a duplicate: two
// systems of one type both run. During a frame, Add takes effect when the frame
// ends. It panics, having added none, if a system is nil.
func (l *Loop) Add(systems ...System) {
	for i, s := range systems {
		if typeof.IsUnusable(s) {
			panic(fault.Misuse("Loop.Add at %v: system %d of %d is nil (%T)", fault.Caller(), i+1, len(systems), s))
		}
	}
	for _, s := range systems {
		l.add(newEntry(s))
	}
}

func (l *Loop) add(e entry) {
	if l.inFrame {
		l.deferAdd(e)
		return
	}
	l.entries, l.plan = append(l.entries, e), nil
	l.count(e.ID)
}

// deferAdd is apart from add so that only a deferred entry moves to the heap.
func (l *Loop) deferAdd(e entry) {
	l.deferred = append(l.deferred, func() error { l.add(e); return nil })
}

// Close empties the loop. It closes the systems that are an [io.Closer], newest
// first and all of them, and joins their errors. The loop stays usable and its
// time runs on, so Close followed by [Loop.AddEach] loads another level.
//
// During a frame, Close returns nil and takes effect when the frame ends, in
// order with any Add; the frame then returns the errors.
func (l *Loop) Close() error {
	if l.inFrame {
		l.deferred = append(l.deferred, l.Close)
		return nil
	}
	entries := l.entries
	l.entries, l.plan = nil, nil
	clear(l.counts)
	var errs []error
	for _, e := range slices.Backward(entries) {
		errs = append(errs, closeSystem(e.system))
	}
	return errors.Join(errs...)
}

func closeSystem(s System) error {
	if c, ok := s.(io.Closer); ok {
		if err := fault.Catch(c.Close); err != nil {
			return fmt.Errorf("closing %s: %w", Name(s), err)
		}
	}
	return nil
}

// OnDuplicate has the loop call report for each marked type that it holds more
// than once: now, and whenever a second system of such a type joins. It
// replaces the previous function. A host uses it to warn in its log.
func (l *Loop) OnDuplicate(report func(system reflect.Type)) {
	l.onDuplicate, l.counts = report, make(map[reflect.Type]int, len(l.entries))
	for _, e := range l.entries {
		l.count(e.ID)
	}
}

func (l *Loop) count(t reflect.Type) {
	if l.onDuplicate == nil {
		return
	}
	if l.counts[t]++; l.counts[t] == 2 && declaredRecipe(t) != nil {
		l.onDuplicate(t)
	}
}
