// Package potions lets the wounded drink.
package potions

import (
	"slices"

	"github.com/vixvet/vixvet/examples/realm/inventory"
	"github.com/vixvet/vixvet/examples/realm/items"
	"github.com/vixvet/vixvet/examples/realm/kernel"
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
)

const caution = "Caution" // the health at which a creature drinks

// Potions is the module.
type Potions struct{}

func (Potions) Name() string { return "Potions" }

func (Potions) Configure(b *gameplay.Builder) {
	b.DependsOn(kernel.Kernel{}, items.Items{}, &inventory.Inventory{}).
		Attribute(caution, 20, gameplay.Min(0), gameplay.Max(100)).
		System(frame.FixedUpdate, frame.Of[drink]())
}

// drink has a creature take a potion once its health is low.
//
//vixen:system
type drink struct {
	world           *kernel.World
	health, caution gameplay.Attribute
	potions         gameplay.TagRange
}

func newDrink(world *kernel.World, layout *gameplay.Layout) *drink {
	d := &drink{world: world, potions: world.Tags.Range(items.Potion)}
	d.health, _ = layout.Attribute(kernel.Health)
	d.caution, _ = layout.Attribute(caution)
	return d
}

func (d *drink) Update(frame.Tick) error {
	for _, c := range d.world.Living() {
		health := c.Stats.Get(d.health)
		if health == 0 || health > c.Stats.Get(d.caution) {
			continue
		}
		if potion, place := items.Find(d.world, c, d.potions); potion != nil {
			c.Bag = slices.Delete(c.Bag, place, place+1)
			c.Stats.Set(d.health, health+potion.Power)
			d.world.Say("%s drinks %s, rising to %v", c.Name, potion.Name, c.Stats.Get(d.health))
		}
	}
	return nil
}
