package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/unmarked/enemies"
)

//vixen:gamesystem
type Clock struct{ kit.Idle }

func NewClock() *Clock { return &Clock{} }

type Runaway = enemies.Flee

// Its marker has a finding of its own.
//
//vixen:system
type Broken interface{ frame.System } // want `VXS0406`

type Plain struct{ kit.Idle }

type Hunt struct{}

func (Hunt) Name() string { return "Hunt" }

func (Hunt) Configure(b *gameplay.Builder) {
	b.System(frame.Update, frame.Of[enemies.Chase]()) // want `VXS0913: .*Chase`
}

func main() {
	l, r := frame.NewLoop(), new(service.Registry)
	_ = l.Load(r, frame.Of[enemies.Chase]()) // want `VXS0913: .*Chase.*//vixen:system`
	_ = l.Load(r, frame.Of[enemies.Flee](), frame.Of[Clock]())
	_ = l.Load(r, frame.Of[Runaway]())
	_ = l.Load(r, frame.Of[Broken]())
	_ = l.Load(r, frame.Make(func(service.Provider) (*Plain, error) { return &Plain{}, nil }))
	if c, err := kit.Build(Hunt{}); err == nil {
		_ = c.AddSystems(frame.NewLoop(), r)
	}
}
