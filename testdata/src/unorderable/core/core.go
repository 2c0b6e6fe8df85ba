package core

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

//vixen:gamesystem
type Move struct{ kit.Idle }

//vixen:gamesystem
type Steer struct{ kit.Idle }

//vixen:gamesystem
type Paint struct {
	kit.Idle
	_ frame.InRender
}

func NewMove() *Move   { return nil }
func NewSteer() *Steer { return nil }
func NewPaint() *Paint { return nil }

// Loose may be given any phase by a module.
type Loose struct{ kit.Idle }

type Late struct {
	kit.Idle
	_ frame.InLateUpdate
}

type AfterMove struct{ _ frame.After[Move] }
