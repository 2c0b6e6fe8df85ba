// Package forgotten has a system, but nothing imports it: VXS0909.
package forgotten

import "github.com/vixvet/vixvet/runtime/frame"

//vixen:gamesystem
type Deliver struct{}

func NewDeliver() *Deliver { return &Deliver{} }

func (*Deliver) Update(frame.Tick) error { return nil }
