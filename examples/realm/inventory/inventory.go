// Package inventory limits what a creature can carry.
package inventory

import (
	"github.com/vixvet/vixvet/examples/realm/items"
	"github.com/vixvet/vixvet/examples/realm/kernel"
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
)

const bagSlots = "BagSlots"

// Inventory is the module. A game configures it through its field.
type Inventory struct {
	BagSlots float64 // for a creature whose content does not say
}

func (*Inventory) Name() string { return "Inventory" }

func (i *Inventory) Configure(b *gameplay.Builder) {
	b.DependsOn(items.Items{}).
		Attribute(bagSlots, i.BagSlots, gameplay.Min(0)).
		System(frame.EarlyUpdate, frame.Of[spill]())
}

// spill drops what does not fit in a bag.
//
//vixen:system
type spill struct {
	world *kernel.World
	slots gameplay.Attribute
}

func newSpill(world *kernel.World, layout *gameplay.Layout) *spill {
	s := &spill{world: world}
	s.slots, _ = layout.Attribute(bagSlots)
	return s
}

func (s *spill) Update(frame.Tick) error {
	for _, c := range s.world.Living() {
		if slots := int(c.Stats.Get(s.slots)); len(c.Bag) > slots {
			for _, thing := range c.Bag[slots:] {
				s.world.Say("%s has no room for %s", c.Name, thing.Label())
			}
			c.Bag = c.Bag[:slots]
		}
	}
	return nil
}
