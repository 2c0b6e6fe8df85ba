package notsystem

import "github.com/vixvet/vixvet/runtime/frame"

func (OnlyOnPlan9) Update(frame.Tick) error { return nil }
