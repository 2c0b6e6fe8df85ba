package mods

import "github.com/vixvet/vixvet/runtime/gameplay"

type (
	Kernel    struct{}
	Modded    struct{ Kernel }
	Items     struct{}
	Inventory struct{ Trading bool }
	Auction   struct{}
	Plugin    struct{ Base gameplay.Module }
)

func (Kernel) Name() string    { return "Kernel" }
func (Modded) Name() string    { return "Modded" }
func (Items) Name() string     { return "Items" }
func (Inventory) Name() string { return "Inventory" }
func (Auction) Name() string   { return "Auction" }
func (Plugin) Name() string    { return "Plugin" }

func (Kernel) Configure(*gameplay.Builder)     {}
func (Items) Configure(b *gameplay.Builder)    { needs[Kernel](b) }
func (Auction) Configure(b *gameplay.Builder)  { b.DependsOn((*Inventory)(nil)) }
func (p Plugin) Configure(b *gameplay.Builder) { b.DependsOn(p.Base) }

func (i Inventory) Configure(b *gameplay.Builder) {
	needed := []gameplay.Module{Items{}}
	if i.Trading {
		needed = append(needed, Auction{})
	}
	b.DependsOn(needed...)
}

func needs[M gameplay.Module](b *gameplay.Builder) { b.DependsOn(*new(M)) }
