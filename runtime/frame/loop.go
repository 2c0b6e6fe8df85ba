package frame

import (
	"errors"
	"fmt"
	"io"
	"reflect"
	"slices"

	"github.com/vixvet/vixvet/runtime/internal/fault"
	"github.com/vixvet/vixvet/runtime/internal/typeof"
)

// A Loop holds systems and runs them in order. It reads no clock: its caller
// says how much time has passed, so the same deltas give the same game.
//
// The zero value is an empty loop with the default options. A Loop is for one
// goroutine at a time.
type Loop struct {
	entries  []entry // in order of adding
	plan     *plan   // nil once entries have changed
	clock    clock
	stepErr  error     // from FixedStep
	wrappers []wrapper // outermost first

	scene    uint64 // counts the calls of Close, so that AddEach can tell that it was overtaken
	inFrame  bool
	deferred []func() error // what systems asked for during this frame

	counts      map[reflect.Type]int // of entries; kept once there is an onDuplicate
	onDuplicate func(reflect.Type)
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
		l.deferJoin(e)
	} else {
		l.join(e)
	}
}

// deferJoin is apart from add so that only a deferred entry moves to the heap.
func (l *Loop) deferJoin(e entry) {
	l.deferred = append(l.deferred, func() error { l.join(e); return nil })
}

func (l *Loop) join(e entry) {
	e.runner, e.err = l.runner(e.system)
	l.entries, l.plan = append(l.entries, e), nil
	l.count(e.id)
}

// Close empties the loop. It closes the systems that are an [io.Closer], newest
// first and all of them, and joins their errors. The loop stays usable, and its
// time runs on.
//
// During a frame, Close returns nil and takes effect when the frame ends, in
// order with any Add; the frame then returns the errors.
func (l *Loop) Close() error {
	l.scene++
	return l.afterFrame(l.empty)
}

// afterFrame calls f at once, or during a frame when that ends.
func (l *Loop) afterFrame(f func() error) error {
	if !l.inFrame {
		return f()
	}
	l.deferred = append(l.deferred, f)
	return nil
}

func (l *Loop) empty() error {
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
