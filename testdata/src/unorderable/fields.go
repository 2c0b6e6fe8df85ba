// Package unorderable holds orders that cannot be met, and ones that can.
package unorderable

import (
	"time"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/unorderable/core"
)

//vixen:gamesystem
type Wrong struct {
	kit.Idle
	_ frame.After[*Wrong]         // want `VXS0908: .*Wrong.* itself`
	_ frame.Before[time.Duration] // want `VXS0908: .*time.Duration, which is no system`
	_ frame.After[core.Paint]     // want `VXS0908: .*Wrong.*Paint.*Render`
	_ afterPaint                  // want `VXS0908: .*Wrong.*Paint`
}

type afterPaint = frame.After[core.Paint]

//vixen:gamesystem
type TwoPhases struct {
	kit.Idle
	_ frame.InInput
	_ frame.InRender // want `VXS0908: .*TwoPhases.*Input.*Render`
}

type input struct{ _ frame.InInput }

//vixen:gamesystem
type TwoInherited struct {
	input
	core.Late // want `VXS0908: .*TwoInherited`
}

//vixen:gamesystem
type InheritsEdge struct {
	kit.Idle
	core.AfterMove // want `VXS0908: .*InheritsEdge.*Move`
	_              frame.InInput
}

type ByHand struct {
	kit.Idle
	_ frame.InRender
	_ frame.Before[core.Move] // want `VXS0908: .*ByHand.*Move`
}

func together() { frame.NewLoop().Add(&ByHand{}, &core.Move{}) }

type Apart struct {
	kit.Idle
	_ frame.InRender
	_ frame.Before[core.Move]
}

func apart() {
	frame.NewLoop().Add(&Apart{})
	frame.NewLoop().Add(&core.Move{})
}

//vixen:gamesystem
type Right struct {
	core.Late
	input
	_ frame.InAnimation
	_ frame.InAnimation
	_ frame.After[core.Move]
	_ frame.Before[*core.Paint]
	_ frame.Before[core.Loose]
	_ frame.After[Pool[int]]
	_ frame.Reads[frame.System]
	_ frame.Writes[int]

	held core.AfterMove
}

type Pool[T any] struct {
	kit.Idle
	_ frame.After[T]
}

type Unphased struct {
	kit.Idle
	_ frame.After[core.Paint]
}

//vixen:gamesystem
type Excused struct {
	kit.Idle
	//lint:ignore VXS0908 it becomes a system soon
	_ frame.After[time.Duration]
}

func NewWrong() *Wrong               { return nil }
func NewTwoPhases() *TwoPhases       { return nil }
func NewTwoInherited() *TwoInherited { return nil }
func NewInheritsEdge() *InheritsEdge { return nil }
func NewRight() *Right               { return nil }
func NewExcused() *Excused           { return nil }

type Art struct{}

func (Art) Name() string { return "Art" }

func (Art) Configure(b *gameplay.Builder) {
	b.System(frame.Input, frame.Make(newLate)) // want `VXS0908: .*Late.*Input`
	b.System(frame.LateUpdate, frame.Make(newLate))
}

func newLate(service.Provider) (*core.Late, error) { return &core.Late{}, nil }
