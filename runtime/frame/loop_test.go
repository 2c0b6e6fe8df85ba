package frame_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/vixvet/vixvet/runtime/frame"
)

const ms = time.Millisecond

// A journal records what systems did.
type journal struct{ lines []string }

func (j *journal) note(line string) { j.lines = append(j.lines, line) }

func (j *journal) system(name string, phase frame.Phase) frame.System {
	return frame.Func(name, phase, func(frame.Tick) error { j.note(name); return nil })
}

// want checks the lines since the last check.
func (j *journal) want(t *testing.T, want string) {
	t.Helper()
	if got := strings.Join(j.lines, " "); got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
	j.lines = nil
}

// A sprite updates, draws and closes.
type sprite struct {
	*journal
	name              string
	drawErr, closeErr error
}

func (s *sprite) Update(frame.Tick) error { s.note(s.name); return nil }
func (s *sprite) Draw(frame.Tick) error   { s.note("draw-" + s.name); return s.drawErr }
func (s *sprite) Close() error            { s.note("close-" + s.name); return s.closeErr }

type lateSprite struct {
	_ frame.InLateUpdate
	sprite
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("error = %v, want one with %q", err, part)
		}
	}
}

func TestPhasesAndDrawers(t *testing.T) {
	j := new(journal)
	loop := frame.NewLoop()
	loop.Add(&lateSprite{sprite: sprite{journal: j, name: "late"}}, &sprite{journal: j, name: "plain"})
	for phase := frame.PostRender; phase >= frame.EarlyUpdate; phase-- {
		loop.Add(j.system(phase.String(), phase))
	}
	const (
		simulated = "EarlyUpdate Input FixedUpdate plain Update Animation late LateUpdate"
		drawn     = "PreRender draw-plain draw-late Render PostRender"
	)
	must(t, loop.Simulate(20*ms))
	j.want(t, simulated)
	must(t, loop.Draw())
	j.want(t, drawn)
	must(t, loop.Frame(20*ms))
	j.want(t, simulated+" "+drawn)
}

func TestTicks(t *testing.T) {
	var got []frame.Tick
	record := func(tick frame.Tick) error { got = append(got, tick); return nil }
	loop := frame.NewLoop(frame.FixedStep(10 * ms))
	loop.Add(frame.Func("fixed", frame.FixedUpdate, record), frame.Func("render", frame.Render, record))
	must(t, errors.Join(loop.Draw(), loop.Frame(5*ms), loop.Frame(20*ms), loop.Draw(), loop.Frame(-time.Hour)))
	want := []frame.Tick{
		{},
		{Delta: 5 * ms, Total: 5 * ms, Frame: 1, Alpha: 0.5},
		{Delta: 10 * ms, Total: 10 * ms, Frame: 2},
		{Delta: 10 * ms, Total: 20 * ms, Frame: 2},
		{Delta: 20 * ms, Total: 25 * ms, Frame: 2, Alpha: 0.5},
		{Delta: 20 * ms, Total: 25 * ms, Frame: 2, Alpha: 0.5},
		{Total: 25 * ms, Frame: 3, Alpha: 0.5},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

func TestFixedSteps(t *testing.T) {
	for _, test := range []struct {
		name          string
		loop          *frame.Loop
		elapsed       time.Duration
		frames, steps int
	}{
		{"60 Hz by default", frame.NewLoop(), 10 * ms, 100, 60},
		{"the zero loop", new(frame.Loop), time.Second / 60, 6000, 6000},
		{"a stall", frame.NewLoop(), time.Hour, 1, 15},
		{"a long step in short frames", frame.NewLoop(frame.FixedStep(time.Second)), 100 * ms, 30, 3},
		{"a long step in long frames", frame.NewLoop(frame.FixedStep(time.Second)), time.Second, 3, 3},
	} {
		j := new(journal)
		test.loop.Add(j.system("step", frame.FixedUpdate))
		for range test.frames {
			must(t, test.loop.Frame(test.elapsed))
		}
		if len(j.lines) != test.steps {
			t.Errorf("%s: %d steps, want %d", test.name, len(j.lines), test.steps)
		}
	}
	wantError(t, frame.NewLoop(frame.FixedStep(0)).Frame(ms), "FixedStep(0s)", "positive")
}

func TestFirstErrorEndsTheFrame(t *testing.T) {
	j, quit := new(journal), errors.New("quit")
	loop := frame.NewLoop()
	loop.Add(frame.Func("menu", frame.Input, func(frame.Tick) error { return quit }), &sprite{journal: j, name: "a", drawErr: quit}, j.system("b", frame.Render))

	if err := loop.Frame(0); !errors.Is(err, quit) || err.Error() != "menu: quit" {
		t.Errorf("Frame = %v", err)
	}
	j.want(t, "")
	if err := loop.Draw(); !errors.Is(err, quit) || err.Error() != "drawing frame_test.sprite: quit" {
		t.Errorf("Draw = %v", err)
	}
	j.want(t, "draw-a")
}

type brittle struct{ idle }

func (brittle) Close() error { panic("shattered") }

func TestCloseClosesAllNewestFirst(t *testing.T) {
	j, errA, errC := new(journal), errors.New("a failed"), errors.New("c failed")
	loop := frame.NewLoop()
	loop.Add(&lateSprite{sprite: sprite{journal: j, name: "a", closeErr: errA}}, brittle{}, &sprite{journal: j, name: "c", closeErr: errC})
	err := loop.Close()
	if !errors.Is(err, errA) || !errors.Is(err, errC) {
		t.Errorf("Close = %v", err)
	}
	wantError(t, err, "closing frame_test.brittle: panic at", "loop_test.go", "shattered")
	must(t, errors.Join(loop.Close(), loop.Frame(0)))
	j.want(t, "close-c close-a")
}

func TestChangesDuringAFrameApplyInOrderWhenItEnds(t *testing.T) {
	for _, test := range []struct {
		run         func(*frame.Loop, time.Duration) error
		first, next string
	}{
		{(*frame.Loop).Frame, "old draw-old close-doomed close-old", "new draw-new"},
		{(*frame.Loop).Simulate, "old close-doomed close-old", "new"},
	} {
		j, stuck := new(journal), errors.New("stuck")
		loop := frame.NewLoop()
		loop.Add(&sprite{journal: j, name: "old", closeErr: stuck}, frame.Func("reload", frame.Input, func(frame.Tick) error {
			loop.Add(&sprite{journal: j, name: "doomed"})
			err := loop.Close()
			loop.Add(&sprite{journal: j, name: "new"})
			return err
		}))
		if err := test.run(loop, 0); !errors.Is(err, stuck) {
			t.Errorf("the frame returned %v, not the error from closing", err)
		}
		j.want(t, test.first)
		must(t, test.run(loop, 0))
		j.want(t, test.next)
	}
}

func TestLoopOutlivesASystemsPanic(t *testing.T) {
	j := new(journal)
	loop := frame.NewLoop()
	loop.Add(frame.Func("bug", frame.Input, func(frame.Tick) error { panic("bug") }), &sprite{journal: j, name: "a"})
	wantError(t, panicOf(func() { _ = loop.Frame(0) }), "bug")
	must(t, loop.Close())
	j.want(t, "close-a")
}

func panicOf(f func()) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("%v", r)
		}
	}()
	f()
	return nil
}

func TestMisuse(t *testing.T) {
	loop := frame.NewLoop()
	wantError(t, panicOf(func() { loop.Add(idle{}, (*sprite)(nil)) }), "loop_test.go", "system 2 of 2 is nil (*frame_test.sprite)")
	wantError(t, panicOf(func() { loop.Add(nil) }), "is nil")
	if got := loop.String(); got != "No systems\n" {
		t.Errorf("a refused Add left %s", got)
	}
	wantError(t, panicOf(func() { frame.Func("f", frame.Update, nil) }), "loop_test.go", "nil")
	wantError(t, panicOf(func() { frame.Func("f", 9, idle{}.Update) }), "Phase(9) is no phase")

	loop.Add(frame.Func("nested", frame.Update, func(frame.Tick) error { return loop.Draw() }))
	wantError(t, loop.Frame(0), "nested: the loop is already in a frame")
}

type counter struct{ n int }

func (c *counter) Update(frame.Tick) error { c.n++; return nil }

func TestFrameAllocatesNothing(t *testing.T) {
	loop := frame.NewLoop()
	loop.Add(&counter{}, frame.Func("fixed", frame.FixedUpdate, idle{}.Update))
	if n := testing.AllocsPerRun(10, func() { must(t, loop.Frame(20*ms)) }); n != 0 {
		t.Errorf("%v allocations", n)
	}
}
