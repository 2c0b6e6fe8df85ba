// Package steps passes a loop on inside a struct, through an interface.
package steps

import "github.com/vixvet/vixvet/runtime/frame"

type World struct{ Loop *frame.Loop }

type declared struct{}

func (declared) Run(w *World) { _ = w.Loop.AddDeclared(nil) }

func Run(w *World) {
	var step interface{ Run(*World) } = declared{}
	step.Run(w)
}
