package mods

import (
	"reflect"

	"github.com/vixvet/vixvet/runtime/gameplay"
)

type (
	Items       struct{}
	Inventory   struct{ Slots int }
	Rare        struct{ Items }
	Pool[T any] struct{}
)

func (Items) Name() string     { return "Items" }
func (Inventory) Name() string { return "Inventory" }
func (Rare) Name() string      { return "Rare" }
func (Pool[T]) Name() string   { return reflect.TypeFor[T]().Name() }

func (Items) Configure(b *gameplay.Builder)   { b.Attribute("Weight", 0) }
func (Inventory) Configure(*gameplay.Builder) {}
func (Rare) Configure(*gameplay.Builder)      {}
func (Pool[T]) Configure(*gameplay.Builder)   {}
