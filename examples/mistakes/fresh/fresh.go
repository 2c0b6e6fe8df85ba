// Package fresh has a system that "vixvet gen" has yet to see: VXS0905.
package fresh

import "github.com/vixvet/vixvet/runtime/frame"

//vixen:gamesystem
type Greet struct{}

func NewGreet() *Greet { return &Greet{} }

func (*Greet) Update(frame.Tick) error { return nil }
