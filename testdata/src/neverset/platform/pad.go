package platform

import "github.com/vixvet/vixvet/runtime/frame"

type Pad struct{ poll func() }

func (p *Pad) Update(frame.Tick) error { p.poll(); return nil }
