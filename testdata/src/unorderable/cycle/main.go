// A cycle is reported once, as its shortest loop.
package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/unorderable/core"
)

//vixen:gamesystem
type Aim struct { // want `VXS0908: .*Aim.*Fire.*Aim`
	kit.Idle
	_ frame.After[Fire]
	_ frame.After[Load]
}

//vixen:gamesystem
type Fire struct {
	kit.Idle
	_ frame.After[*Aim]
}

//vixen:gamesystem
type Load struct {
	kit.Idle
	_ frame.After[Fire]
}

//vixen:gamesystem
type Between struct { // want `VXS0908: .*Move.*Between.*Move`
	kit.Idle
	core.AfterMove
	_ frame.Before[core.Move]
}

// Both ends state one edge.
//
//vixen:gamesystem
type First struct {
	kit.Idle
	_ frame.Before[Second]
}

//vixen:gamesystem
type Second struct {
	kit.Idle
	_ frame.After[First]
}

func NewAim() *Aim         { return nil }
func NewFire() *Fire       { return nil }
func NewLoad() *Load       { return nil }
func NewBetween() *Between { return nil }
func NewFirst() *First     { return nil }
func NewSecond() *Second   { return nil }

func main() { _, _ = host.Play(nil) }
