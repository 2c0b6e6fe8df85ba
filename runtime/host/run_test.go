package host_test

import (
	"context"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
)

func TestRunLosesNoGameTime(t *testing.T) {
	for name, test := range map[string]struct{ every, stall time.Duration }{
		"steady":          {every: 20 * time.Millisecond},
		"a stall":         {every: 20 * time.Millisecond, stall: 1234 * time.Millisecond},
		"a long interval": {every: time.Second},
	} {
		synctest.Test(t, func(t *testing.T) {
			var total, fixed time.Duration
			app, _ := start(t, Shop{}, host.LoopOptions(frame.FixedStep(10*time.Millisecond)))
			app.Loop.Add(
				frame.Func("fixed", frame.FixedUpdate, func(tick frame.Tick) error { fixed += tick.Delta; return nil }),
				frame.Func("slow", frame.Render, func(tick frame.Tick) error {
					if total = tick.Total; tick.Frame == 3 {
						time.Sleep(test.stall)
					}
					return nil
				}),
			)
			ctx, cancel := context.WithTimeout(t.Context(), 5*time.Second+time.Millisecond)
			defer cancel()
			if err := app.Run(ctx, test.every); err != nil || total != 5*time.Second || fixed != total {
				t.Errorf("%s: Run = %v after %v, with %v of fixed steps", name, err, total, fixed)
			}
		})
	}
}

func TestRunEnds(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		app, _ := start(t, Shop{})
		match(t, app.Run(t.Context(), 0), "must be positive")
		app.Loop.Add(frame.Func("quit", frame.Update, func(frame.Tick) error { return io.EOF }))
		if err := app.Run(t.Context(), time.Second); !errors.Is(err, io.EOF) {
			t.Errorf("Run = %v, want the system's error", err)
		}

		closed := false
		app, _ = start(t, Shop{})
		app.Loop.Add(closer{closed: &closed}, frame.Func("close", frame.Update, func(frame.Tick) error { return app.Close() }))
		if err := app.Run(t.Context(), time.Second); err != nil || !closed {
			t.Errorf("Run = %v, closed = %v", err, closed)
		}
		match(t, app.Run(t.Context(), time.Second), "closed")
	})
}

func TestRunWarnsWhenItFallsBehind(t *testing.T) {
	const ms = time.Millisecond
	for name, test := range map[string]struct {
		every, usual, third time.Duration // the interval, and what frames take
		warnings            int           // in 25 seconds
	}{
		"busy, but in time":  {20 * ms, 19 * ms, 19 * ms, 0},
		"a hiccup":           {20 * ms, ms, 30 * ms, 0},
		"a long interval":    {time.Second, 100 * ms, 100 * ms, 0},
		"one stall":          {20 * ms, ms, 300 * ms, 1},
		"always a bit slow":  {20 * ms, 22 * ms, 22 * ms, 3},
		"always much slower": {20 * ms, 100 * ms, 100 * ms, 3},
	} {
		synctest.Test(t, func(t *testing.T) {
			app, log := start(t, Shop{})
			app.Loop.Add(frame.Func("slow", frame.Update, func(tick frame.Tick) error {
				if tick.Frame == 3 {
					time.Sleep(test.third)
				} else {
					time.Sleep(test.usual)
				}
				return nil
			}))
			ctx, cancel := context.WithTimeout(t.Context(), 25*time.Second)
			defer cancel()
			err := app.Run(ctx, test.every)
			if n := strings.Count(log.String(), "event=13035"); err != nil || n != test.warnings {
				t.Errorf("%s: Run = %v, and logged\n%s", name, err, log)
			}
		})
	}
}
