// Package rules has modules that do not fit together.
package rules

import "github.com/vixvet/vixvet/runtime/gameplay"

type Effect struct{}

func (Effect) DataContract() string { return "Effect" }

// Poison has Effect's data contract too.
type Poison struct{ Effect }

type Kernel struct{}

func (Kernel) Name() string { return "Kernel" }

func (Kernel) Configure(*gameplay.Builder) {}

type Combat struct{}

func (Combat) Name() string { return "Combat" }

func (Combat) Configure(b *gameplay.Builder) {
	b.DependsOn(Kernel{})
	b.Attribute("Health", 1000)
	b.Tag("State.InCombat")
	b.Definition(Effect{}, Poison{}) // VXS0954
}

type Survival struct{}

func (Survival) Name() string { return "Survival" }

func (Survival) Configure(b *gameplay.Builder) {
	b.Attribute("Health", 100)
	b.Attribute("Hunger", 120, gameplay.Max(100)) // VXS0956
	b.Definition(Effect{})
}
