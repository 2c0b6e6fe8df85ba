package frame

import (
	"cmp"
	"math"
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
	due := sum(c.spare, min(elapsed, max(MaxCatchUp, step)))
	for c.spare = due; c.spare >= step; c.spare -= step {
		steps++
	}
	c.tick.Delta, c.tick.Total = elapsed, sum(c.tick.Total, elapsed)
	c.tick.Frame++
	c.tick.Alpha = float64(c.spare) / float64(step)
	c.fixed.Delta, c.fixed.Frame = step, c.tick.Frame
	return steps
}

// sum adds two durations that are not negative, and stops at the largest.
func sum(a, b time.Duration) time.Duration { return a + min(b, math.MaxInt64-a) }
