package brake

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/unorderable/core"
)

//vixen:gamesystem
type Brake struct {
	kit.Idle
	_ frame.After[core.Steer]
	_ frame.Before[core.Move]
}

func NewBrake() *Brake { return nil }
