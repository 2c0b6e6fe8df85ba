package excused

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/unorderable/core"
)

//vixen:gamesystem
//lint:ignore VXS0908 never linked with Aim for real
type Brake struct {
	kit.Idle
	_ frame.After[core.Steer]
	_ frame.Before[core.Move]
}

func NewBrake() *Brake { return nil }
