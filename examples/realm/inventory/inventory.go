// Package inventory limits what a creature can carry.
package inventory

import (
	"strings"

	"github.com/vixvet/vixvet/examples/realm/items"
	"github.com/vixvet/vixvet/examples/realm/kernel"
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/service"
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
		System(frame.EarlyUpdate, frame.Make(newSpill))
}

// spill drops what does not fit in a bag.
type spill struct {
	world *kernel.World
	slots gameplay.Attribute
}

func newSpill(p service.Provider) (*spill, error) {
	s := &spill{world: service.Must[*kernel.World](p)}
	s.slots, _ = service.Must[*gameplay.Layout](p).Attribute(bagSlots)
	return s, nil
}

func (s *spill) Update(frame.Tick) error {
	for _, c := range s.world.Living() {
		if slots := int(c.Stats.Get(s.slots)); len(c.Bag) > slots {
			s.world.Say("%s has no room for %s", c.Name, strings.Join(c.Bag[slots:], ", "))
			c.Bag = c.Bag[:slots]
		}
	}
	return nil
}
