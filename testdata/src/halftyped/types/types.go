// Package types has type errors, which must not be taken for mistakes of ours.
package types

import "github.com/vixvet/vixvet/runtime/frame"

//vixen:gamesystem
type Signature struct{}

func (Signature) Update(frame.Ti) error { return nil }

//vixen:gamesystem
type Embedded struct{ Bas }

//vixen:gamesystem
type Underlying Ba

//vixen:gamesystem
type Result struct{}

func NewResult() *Resul                { return nil }
func (Result) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Certain struct{ field Unknown } // want `VXS0404: Certain .* signature`

func (Certain) Update() { undefined() }
