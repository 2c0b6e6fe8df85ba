package main

import (
	"fmt"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

// Hen and Egg are added by hand, to one frame.
type Hen struct { // want `VXS0908: .*Hen.*Egg`
	kit.Idle
	_ frame.After[Egg]
}

type Egg struct {
	kit.Idle
	_ frame.After[Hen]
}

// Day and Night never share a frame.
//
//vixen:system
type Day struct {
	kit.Idle
	_ frame.After[Night]
}

func NewDay() *Day { return &Day{} }

//vixen:system
type Night struct {
	kit.Idle
	_ frame.After[Day]
}

func NewNight() *Night { return &Night{} }

// Aim and Camera get their phases from their module.
//
//vixen:system
type Aim struct {
	kit.Idle
	_ frame.After[Camera] // want `VXS0908: .*Aim.*Camera`
}

func NewAim() *Aim { return &Aim{} }

//vixen:system
type Camera struct{ kit.Idle }

func NewCamera() *Camera { return &Camera{} }

//vixen:system
type Follow struct {
	kit.Idle
	_ frame.After[Camera]
}

func NewFollow() *Follow { return &Follow{} }

type View struct{}

func (View) Name() string { return "View" }

func (View) Configure(b *gameplay.Builder) {
	b.System(frame.Input, frame.Of[Aim]()).System(frame.LateUpdate, frame.Of[Camera]()).System(frame.PreRender, frame.Of[Follow]())
}

func main() {
	l, r := frame.NewLoop(), new(service.Registry)
	fmt.Println(l.Load(r, frame.Of[Day]()).Err(), l.Load(r, frame.Of[Night]()).Err())
	frame.NewLoop().Add(&Hen{}, &Egg{})
	if c, err := kit.Build(View{}); err == nil {
		fmt.Println(c.AddSystems(frame.NewLoop(), r).Err())
	}
}
