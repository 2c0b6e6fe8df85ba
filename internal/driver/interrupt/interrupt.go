// Package interrupt ends a run at Ctrl-C or SIGTERM, whatever it is doing, but
// not while the user's files are half changed.
package interrupt

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"
	"time"
)

// Err is the cause with which a signal ends the context of [Run].
var Err = errors.New("interrupted")

// grace is the time that an interrupted run gets to stop the programs that it started.
const grace = 100 * time.Millisecond

var held sync.RWMutex

// Run returns what f returns. A signal ends f's context; then Run waits for each
// [Hold], and returns [Err] if f still goes on. The process should exit next.
// A second signal ends it there and then.
func Run(f func(context.Context) error) error {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	if !signal.Ignored(syscall.SIGHUP) { // as under nohup
		signal.Notify(signals, syscall.SIGHUP)
	}
	ctx, cancel := context.WithCancelCause(context.Background())
	defer cancel(nil)

	done := start(func() (struct{}, error) { return struct{}{}, f(ctx) })
	select {
	case r := <-done:
		return r.err
	case <-signals:
	}
	signal.Stop(signals)
	cancel(Err)
	held.Lock() // for good: no other change may start
	return giveUp(ctx, done).err
}

// Hold keeps an interrupted [Run] from returning until release is called. The
// holder must heed its context, and must not call Hold again meanwhile.
func Hold() (release func()) {
	held.RLock()
	return held.RUnlock
}

// Await returns what f returns, unless ctx ends first. Then f is left running,
// so it must change nothing that matters.
func Await[T any](ctx context.Context, f func() (T, error)) (T, error) {
	done := start(f)
	var r result[T]
	select {
	case r = <-done:
	case <-ctx.Done():
		r = giveUp(ctx, done)
	}
	return r.value, r.err
}

type result[T any] struct {
	value T
	err   error
}

func start[T any](f func() (T, error)) <-chan result[T] {
	done := make(chan result[T], 1)
	go func() {
		value, err := f()
		done <- result[T]{value, err}
	}()
	return done
}

// giveUp waits a moment longer for a function whose context has ended.
func giveUp[T any](ctx context.Context, done <-chan result[T]) result[T] {
	select {
	case r := <-done:
		return r
	case <-time.After(grace):
		return result[T]{err: context.Cause(ctx)}
	}
}
