package frame

import (
	"cmp"
	"errors"
	"fmt"
	"time"
)

// MaxCatchUp is the most time that one frame hands to [FixedUpdate]. After a
// longer stall the rest is dropped, so that slow steps cannot cause ever more
// steps. A fixed step that is longer than MaxCatchUp takes its place.
const MaxCatchUp = 250 * time.Millisecond

const defaultStep = time.Second / 60

// A clock turns elapsed time into ticks.
type clock struct {
	step  time.Duration // 0 for the default
	spare time.Duration // less than a step, carried to the next frame
	tick  Tick          // of the latest frame
	fixed Tick          // of the latest fixed step
}

// advance starts a frame, and returns the number of fixed steps due in it.
func (c *clock) advance(elapsed time.Duration) (steps int64) {
	step := cmp.Or(c.step, defaultStep)
	elapsed = max(elapsed, 0)
	due := c.spare + min(elapsed, max(MaxCatchUp, step))
	c.spare = due % step
	c.tick = Tick{Delta: elapsed, Total: c.tick.Total + elapsed, Frame: c.tick.Frame + 1, Alpha: float64(c.spare) / float64(step)}
	c.fixed.Delta, c.fixed.Frame = step, c.tick.Frame
	return int64(due / step)
}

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
		return p.draw(l.clock.tick)
	})
}

// Simulate advances time by elapsed, and runs [EarlyUpdate] to [LateUpdate]. It
// is for engines that update and draw at their own rates, such as Ebitengine.
// Since no Draw need follow, its return is the end of a frame for [Loop.Add] and
// [Loop.Close]. Errors are as for [Loop.Frame].
func (l *Loop) Simulate(elapsed time.Duration) error {
	return l.run(func(p *plan) error { return p.simulate(&l.clock, elapsed) })
}

// Draw runs [PreRender], every [Drawer], [Render] and [PostRender], with the
// latest frame's [Tick], or the zero one before the first. It advances no time.
// Its return is the end of a frame, and errors are as for [Loop.Frame].
func (l *Loop) Draw() error {
	return l.run(func(p *plan) error { return p.draw(l.clock.tick) })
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
		deferred := l.deferred
		l.inFrame, l.deferred = false, nil
		for _, apply := range deferred {
			if closeErr := apply(); closeErr != nil {
				err = errors.Join(err, closeErr)
			}
		}
	}()
	return frame(p)
}

func (p *plan) simulate(c *clock, elapsed time.Duration) error {
	steps := c.advance(elapsed)
	if err := p.update(EarlyUpdate, Input, c.tick); err != nil {
		return err
	}
	for range steps {
		c.fixed.Total += c.fixed.Delta
		if err := p.update(FixedUpdate, FixedUpdate, c.fixed); err != nil {
			return err
		}
	}
	return p.update(Update, LateUpdate, c.tick)
}

func (p *plan) draw(t Tick) error {
	if err := p.update(PreRender, PreRender, t); err != nil {
		return err
	}
	for _, d := range p.drawers {
		if err := d.Draw(t); err != nil {
			return fmt.Errorf("drawing %s: %w", Name(d.system), err)
		}
	}
	return p.update(Render, PostRender, t)
}

func (p *plan) update(first, last Phase, t Tick) error {
	for _, systems := range p.phases[first : last+1] {
		if i, err := updateEach(systems, t); err != nil {
			return fmt.Errorf("%s: %w", Name(systems[i]), err)
		}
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
