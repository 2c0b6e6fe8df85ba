// Package kit spares the fixtures the methods that their types must have.
package kit

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
)

// Idle makes a struct that embeds it a system.
type Idle struct{}

func (Idle) Update(frame.Tick) error { return nil }

// Build composes the modules.
func Build(modules ...gameplay.Module) (*gameplay.Composition, error) {
	return gameplay.NewConfig().Use(modules...).Build()
}
