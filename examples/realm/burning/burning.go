// Package burning makes fire linger.
package burning

import (
	"github.com/vixvet/vixvet/examples/realm/combat"
	"github.com/vixvet/vixvet/examples/realm/kernel"
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
)

const flammability = "Flammability"

// Burning is the module.
type Burning struct{}

func (Burning) Name() string { return "Burning" }

func (Burning) Configure(b *gameplay.Builder) {
	b.DependsOn(kernel.Kernel{}, combat.Combat{}).
		Attribute(flammability, 2, gameplay.Min(0), gameplay.Max(10)).
		System(frame.FixedUpdate, frame.Of[Burn]())
}

// Burn hurts those last hit by any kind of fire, even one that only content knows.
//
//vixen:system
type Burn struct {
	_ frame.After[combat.Strike]

	world                *kernel.World
	hits                 *combat.Hits
	health, flammability gameplay.Attribute
	fire                 gameplay.TagRange
}

func NewBurn(world *kernel.World, layout *gameplay.Layout, hits *combat.Hits) *Burn {
	b := &Burn{world: world, hits: hits, fire: world.Tags.Range(combat.Fire)}
	b.health, _ = layout.Attribute(kernel.Health)
	b.flammability, _ = layout.Attribute(flammability)
	return b
}

func (b *Burn) Update(frame.Tick) error {
	for _, c := range b.world.Living() {
		if b.fire.Contains(b.hits.Last(c)) {
			c.Stats.Set(b.health, c.Stats.Get(b.health)-c.Stats.Get(b.flammability))
			b.world.Say("%s burns, leaving %v", c.Name, c.Stats.Get(b.health))
		}
	}
	return nil
}
