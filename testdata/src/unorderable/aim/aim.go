package aim

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/unorderable/core"
)

//vixen:gamesystem
type Aim struct {
	kit.Idle
	_ frame.After[core.Move]
	_ frame.Before[core.Steer]
}

func NewAim() *Aim { return nil }
