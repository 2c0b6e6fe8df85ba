package frame

import (
	"context"
	"errors"
	"fmt"
	"runtime/trace"
	"time"
)

// Frame runs one whole frame: what [Loop.Simulate] does, then what [Loop.Draw]
// does. elapsed is the time since the previous frame; a negative one counts as 0.
//
// The first error ends the frame. It is wrapped with the name of its system, so
// test for a particular one with [errors.Is].
func (l *Loop) Frame(elapsed time.Duration) error {
	return l.run(func(p *plan) error {
		if err := p.simulate(&l.clock, elapsed); err != nil {
			return err
		}
		return draw(p, l.clock.tick, noScreen{})
	})
}

// Simulate advances time by elapsed, and runs [EarlyUpdate] to [LateUpdate]. It
// is for engines that update and draw at their own rates, such as Ebitengine.
// Since no Draw need follow, its return is the end of a frame for [Loop.Add],
// [Loop.Close] and [Loop.Load]. Errors are as for [Loop.Frame].
func (l *Loop) Simulate(elapsed time.Duration) error {
	return l.run(func(p *plan) error { return p.simulate(&l.clock, elapsed) })
}

// Draw runs [PreRender], every [Drawer], [Render] and [PostRender], with the
// latest frame's [Tick], or the zero one before the first. It advances no time.
// Its return is the end of a frame, and errors are as for [Loop.Frame].
func (l *Loop) Draw() error { return DrawOn(l, noScreen{}) }

// noScreen is a screen that no system can name.
type noScreen struct{}

// DrawOn is like [Loop.Draw], and hands an engine's screen to the systems that
// have a method Draw(T) or Draw(T) error. They take their turns among the
// [Drawer] systems, in the frame's order.
//
// As with services, T is the static type: for systems that take an interface,
// write DrawOn[Canvas](loop, image). The screen is passed on as it is, even if nil.
func DrawOn[T any](l *Loop, screen T) error {
	return l.run(func(p *plan) error { return draw(p, l.clock.tick, screen) })
}

func (l *Loop) run(frame func(*plan) error) (err error) {
	if l.inFrame {
		return errors.New("the loop is already in a frame: a system cannot call Frame, Simulate or Draw on its own loop")
	}
	p := l.planned()
	if p.err != nil {
		return p.err
	}
	l.inFrame = true
	// Deferred, so that the loop can still be closed after a system's panic.
	defer func() {
		// What a Close method asks for joins the end of the list, so it comes last.
		for i := 0; i < len(l.deferred); i++ {
			if closeErr := l.deferred[i](); closeErr != nil {
				err = errors.Join(err, closeErr)
			}
		}
		l.inFrame, l.deferred = false, nil
	}()
	return frame(p)
}

func (p *plan) simulate(c *clock, elapsed time.Duration) error {
	steps := c.advance(elapsed)
	if err := p.update(EarlyUpdate, Input, c.tick); err != nil {
		return err
	}
	for range steps {
		c.fixed.Total = sum(c.fixed.Total, c.fixed.Delta)
		if err := p.update(FixedUpdate, FixedUpdate, c.fixed); err != nil {
			return err
		}
	}
	return p.update(Update, LateUpdate, c.tick)
}

func draw[T any](p *plan, t Tick, screen T) error {
	if err := p.update(PreRender, PreRender, t); err != nil {
		return err
	}
	for _, s := range p.drawers {
		if err := drawSystem(s, t, screen, p.traced); err != nil {
			return fmt.Errorf("drawing %s: %w", Name(s), err)
		}
	}
	return p.update(Render, PostRender, t)
}

func drawSystem[T any](s System, t Tick, screen T, traced bool) error {
	if traced {
		defer trace.StartRegion(context.Background(), Name(s)).End()
	}
	switch s := s.(type) {
	case Drawer:
		return s.Draw(t)
	case interface{ Draw(T) }:
		s.Draw(screen)
	case interface{ Draw(T) error }:
		return s.Draw(screen)
	}
	return nil
}

func (p *plan) update(first, last Phase, t Tick) error {
	start := p.starts[first]
	if i, err := updateEach(p.runners[start:p.starts[last+1]], t); err != nil {
		return fmt.Errorf("%s: %w", Name(p.systems[start+i]), err)
	}
	return nil
}

// updateEach is the frame's hot loop. Inlined, it would reload its caller's
// variables after every system, which makes a frame a fifth slower.
//
//go:noinline
func updateEach(systems []System, t Tick) (failed int, err error) {
	for i, s := range systems {
		if err := s.Update(t); err != nil {
			return i, err
		}
	}
	return 0, nil
}
