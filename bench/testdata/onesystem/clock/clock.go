// Package clock is all that a large module has to do with vixvet's runtime.
package clock

import "github.com/vixvet/vixvet/runtime/frame"

//vixen:gamesystem
type Clock struct{ frames uint64 }

func New() *Clock { return &Clock{} }

func (c *Clock) Update(t frame.Tick) error {
	c.frames = t.Frame
	return nil
}
