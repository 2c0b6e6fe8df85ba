// Package items says what there is to carry.
package items

import (
	"github.com/vixvet/vixvet/examples/realm/kernel"
	"github.com/vixvet/vixvet/runtime/gameplay"
)

// The kinds of item. Content refines them, as in Item.Weapon.Sword.
const (
	Weapon = "Item.Weapon"
	Potion = "Item.Potion"
)

// Items is the module.
type Items struct{}

func (Items) Name() string { return "Items" }

func (Items) Configure(b *gameplay.Builder) {
	b.DependsOn(kernel.Kernel{}).Tag(Weapon, Potion).Definition(Item{})
}

// An Item is something that a creature can have in its bag.
type Item struct {
	Name   string
	Kind   string // a tag under Item
	Damage string // for a weapon, a tag under Damage
	Power  float64
}

func (Item) DataContract() string { return "Item" }

// Tags returns the tags that this piece of content brings with it.
func (i Item) Tags() []string {
	if i.Damage == "" {
		return []string{i.Kind}
	}
	return []string{i.Kind, i.Damage}
}

// Find returns the first item of a kind in a creature's bag, and its place there.
func Find(w *kernel.World, c *kernel.Creature, kind gameplay.TagRange) (*Item, int) {
	for place, name := range c.Bag {
		for _, d := range w.Content {
			if item, ok := d.(*Item); ok && item.Name == name {
				if tag, _ := w.Tags.Tag(item.Kind); kind.Contains(tag) {
					return item, place
				}
			}
		}
	}
	return nil, -1
}
