// Package lostchange holds value receivers that lose a change, and near misses.
// Other packages may hold these systems by value, so there are no fixes.
package lostchange

import (
	"fmt"
	"time"

	"github.com/vixvet/vixvet/runtime/frame"
)

type system struct{}

func (system) Update(frame.Tick) error { return nil }

type Spawner struct{ waited time.Duration }

func (s Spawner) Update(t frame.Tick) error {
	s.waited += t.Delta // want `VXS0916: Spawner.Update has a value receiver, so its change to waited is lost when it returns; make the receiver \*Spawner \(see .*lost.go:18\)`
	if s.waited >= time.Second {
		s.waited = 0
	}
	return nil
}

type Log struct{ lines []string }

func (l Log) Update(frame.Tick) error {
	l.lines = append(l.lines, "tick") // want `VXS0916: Log.Update .* lines`
	return nil
}

type Frames struct {
	system
	drawn int
}

func (f Frames) Draw(frame.Tick) error {
	f.drawn++ // want `VXS0916: Frames.Draw .* drawn`
	return nil
}

type Once struct{ started bool }

func (o Once) Update(frame.Tick) error {
	if !o.started {
		o.started = true // want `VXS0916: Once.Update .* started`
	}
	return nil
}

type Blink struct{ on bool }

func (b Blink) Update(frame.Tick) error {
	b.on = !b.on // want `VXS0916: Blink.Update .* on`
	return nil
}

type Cooldown struct{ left time.Duration }

func (c Cooldown) Update(t frame.Tick) error {
	if c.left == 0 {
		c.left = time.Second
	}
	elapsed := t.Delta
	c.left -= elapsed // want `VXS0916: Cooldown.Update .* left`
	c.show()
	return nil
}

func (c Cooldown) show() { fmt.Println(c.left) }

type point struct{ x, y int }

type Walker struct {
	point
	speed int
}

func (w Walker) Update(frame.Tick) error {
	(w.x) += w.speed // want `VXS0916: Walker.Update .* point.x`
	return nil
}

type Histogram struct{ bins [4]int }

func (h Histogram) Update(t frame.Tick) error {
	h.bins[t.Frame%4]++ // want `VXS0916: Histogram.Update .* bins`
	return nil
}

type timer struct{ elapsed time.Duration }

func (t *timer) advance(by time.Duration) bool {
	t.elapsed += by
	return t.elapsed > time.Second
}

type Alarm struct{ timer timer }

func (a Alarm) Update(t frame.Tick) error {
	if a.timer.advance(t.Delta) { // want `VXS0916: Alarm.Update .* timer.elapsed`
		fmt.Println("ring")
	}
	return nil
}

type Steps struct{ owed time.Duration }

func (s Steps) Update(t frame.Tick) error {
	s.owed += t.Delta // want `VXS0916: Steps.Update .* owed`
	for s.owed >= time.Second {
		s.owed -= time.Second
	}
	return nil
}

type Pool[T any] struct{ used int }

func (p Pool[T]) Update(frame.Tick) error {
	p.used-- // want `VXS0916: Pool.Update .* used`
	return nil
}

type Excused struct{ n int }

func (e Excused) Update(frame.Tick) error {
	//lint:ignore VXS0916 a test of suppression
	e.n++
	return nil
}
