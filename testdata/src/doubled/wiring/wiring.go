package wiring

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

func Shop(app *frame.Loop) { shop.Install(app) }

func Add[T frame.System](loop *frame.Loop, s T) { loop.Add(s) }

func New[T any, P interface {
	*T
	frame.System
}](loop *frame.Loop) {
	loop.Add(P(new(T)))
}

func If(on bool, loop *frame.Loop, s frame.System) {
	if on {
		loop.Add(s)
	}
}

func Each(loop *frame.Loop, systems ...frame.System) {
	for _, s := range systems {
		loop.Add(s)
	}
}
