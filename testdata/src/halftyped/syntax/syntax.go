// Package syntax has an unclosed function, which swallows the declarations after it.
package syntax

import "github.com/vixvet/vixvet/runtime/frame"

//vixen:gamesystem
type NoUpdate struct{}

//vixen:gamesystem
type NoConstructor struct{}

func (NoConstructor) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Certain struct{} // want `VXS0404: Certain .* signature`

func (Certain) Update() {}

func typing() {
	if ready {

func (NoUpdate) Update(frame.Tick) error { return nil }

func NewNoConstructor() *NoConstructor { return nil }

//vixen:gamesystem
type Swallowed struct{}
