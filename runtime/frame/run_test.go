package frame_test

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"math"
	"runtime/trace"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
)

// A painter draws on a T, and a fallible one may fail to.
type (
	painter[T any] struct {
		idle
		*journal
	}
	fallible[T any] struct {
		idle
		err error
	}
)

func (p *painter[T]) Draw(screen T) { p.note(fmt.Sprintf("%T=%[1]v", screen)) }
func (f fallible[T]) Draw(T) error  { return f.err }

func TestDrawOn(t *testing.T) {
	j := new(journal)
	loop := frame.NewLoop()
	loop.Add(j.system("render", frame.Render), j.system("prerender", frame.PreRender),
		&painter[*int]{journal: j}, &painter[error]{journal: j}, &sprite{journal: j, name: "plain"}, fallible[string]{err: io.EOF})
	// The constructor's result is a value, but its Draw needs a pointer.
	must(t, loop.AddEach(nil, frame.Make(func(service.Provider) (painter[int], error) { return painter[int]{journal: j}, nil })).Err())

	must(t, loop.Draw())
	j.want(t, "prerender draw-plain render")
	must(t, frame.DrawOn(loop, 7))
	j.want(t, "prerender draw-plain int=7 render")
	must(t, frame.DrawOn[*int](loop, nil))
	j.want(t, "prerender *int=<nil> draw-plain render")
	must(t, frame.DrawOn[error](loop, nil))
	j.want(t, "prerender <nil>=<nil> draw-plain render")

	err := frame.DrawOn(loop, "lcd")
	if j.want(t, "prerender draw-plain"); !errors.Is(err, io.EOF) {
		t.Errorf("got %v", err)
	}
	wantError(t, err, "drawing frame_test.fallible[string]")
}

// A blinker runs in every second fixed step of 10 ms.
type blinker struct {
	_ frame.InFixedUpdate
	*sprite
}

func (*blinker) ShouldRun(t frame.Tick) bool { return t.Total%(20*ms) == 0 }

func noting(j *journal, name string) frame.Option {
	return frame.Wrap(func(s frame.System, update func(frame.Tick) error) func(frame.Tick) error {
		j.note(name + "-wraps-" + frame.Name(s))
		return func(t frame.Tick) error { j.note(name); return update(t) }
	})
}

func TestShouldRun(t *testing.T) {
	j := new(journal)
	loop := frame.NewLoop(frame.FixedStep(10*ms), noting(j, "w"))
	must(t, loop.Load(nil, frame.Make(func(service.Provider) (blinker, error) { return blinker{sprite: &sprite{journal: j, name: "b"}}, nil })).Err())
	must(t, loop.Frame(10*ms))
	j.want(t, "w-wraps-frame_test.blinker draw-b")
	must(t, loop.Frame(30*ms))
	j.want(t, "w b w b draw-b")
}

func TestWrap(t *testing.T) {
	j := new(journal)
	loop := frame.NewLoop(noting(j, "outer"), frame.Wrap(nil), noting(j, "inner"))
	loop.Add(j.system("a", frame.Update))
	must(t, loop.Frame(0))
	j.want(t, "inner-wraps-a outer-wraps-a outer inner a")
	loop.Add(frame.Func("b", frame.LateUpdate, func(frame.Tick) error { return io.EOF }))
	wantError(t, loop.Frame(0), "b: EOF")
	j.want(t, "inner-wraps-b outer-wraps-b outer inner a outer inner")

	must(t, loop.Close())
	loop.Add(move{}, steer{})
	if got := types(loop.Systems()); got != "steer move" {
		t.Errorf("wrapped systems run as %s", got)
	}
}

func TestBadMiddleware(t *testing.T) {
	type update = func(frame.Tick) error
	for want, wrap := range map[string]func(frame.System, update) update{
		"returned nil": func(frame.System, update) update { return nil },
		"run_test.go:": func(frame.System, update) update { panic("bug") },
	} {
		loop := frame.NewLoop(frame.Wrap(wrap))
		loop.Add(move{})
		wantError(t, loop.Frame(0), "wrapping frame_test.move", want)
	}
}

func TestTraceRegions(t *testing.T) {
	if trace.IsEnabled() {
		t.Skip("the test is being traced already")
	}
	j := new(journal)
	loop := frame.NewLoop()
	loop.Add(j.system("a-slow-one", frame.Update), &painter[int]{journal: j})
	must(t, loop.Frame(0))
	// A trace has each region's name among its strings.
	for name, run := range map[string]func() error{
		"a-slow-one":              func() error { return loop.Simulate(0) },
		"frame_test.painter[int]": func() error { return frame.DrawOn(loop, 1) },
	} {
		var out bytes.Buffer
		must(t, trace.Start(&out))
		err := run()
		trace.Stop()
		if err != nil || !strings.Contains(out.String(), name) {
			t.Errorf("the trace has no region %s (%v)", name, err)
		}
	}
}

func TestTimeStopsAtTheLargestDuration(t *testing.T) {
	for _, loop := range []*frame.Loop{frame.NewLoop(), frame.NewLoop(frame.FixedStep(math.MaxInt64 - 1))} {
		var last [frame.PostRender]frame.Tick
		for _, phase := range []frame.Phase{frame.FixedUpdate, frame.Update} {
			loop.Add(frame.Func("clock", phase, func(tick frame.Tick) error {
				if tick.Total < last[phase].Total || tick.Alpha < 0 {
					t.Errorf("%+v follows %+v", tick, last[phase])
				}
				last[phase] = tick
				return nil
			}))
		}
		must(t, errors.Join(loop.Frame(ms), loop.Frame(math.MaxInt64), loop.Frame(math.MaxInt64), loop.Frame(ms)))
		if total := last[frame.Update].Total; total != math.MaxInt64 {
			t.Errorf("Total = %v", total)
		}
	}
}

type (
	canvas struct{ width, height int }
	shy    struct{ counter }
)

func (*shy) ShouldRun(t frame.Tick) bool { return t.Frame%2 == 0 }
func (s *shy) Draw(c canvas)             { s.n += c.width }

func TestPausingDrawingAndWrappingAllocateNothing(t *testing.T) {
	loop := frame.NewLoop(frame.Wrap(func(_ frame.System, update func(frame.Tick) error) func(frame.Tick) error {
		return func(t frame.Tick) error { return update(t) }
	}))
	s := new(shy)
	loop.Add(s, fallible[canvas]{})
	n := testing.AllocsPerRun(1000, func() {
		must(t, loop.Simulate(ms))
		must(t, frame.DrawOn(loop, canvas{640, 480}))
	})
	if n != 0 || s.n == 0 {
		t.Errorf("a frame allocates %v times, and the system counts %d", n, s.n)
	}
}
