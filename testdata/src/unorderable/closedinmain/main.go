package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/kit"
	_ "github.com/vixvet/vixvet/testdata/src/unorderable/aim"
	"github.com/vixvet/vixvet/testdata/src/unorderable/core"
)

//vixen:gamesystem
type Skid struct { // want `VXS0908: .*Skid.*Aim is at`
	kit.Idle
	_ frame.After[core.Steer]
	_ frame.Before[core.Move]
}

func NewSkid() *Skid { return nil }

func main() { _, _ = host.Play(nil) }
