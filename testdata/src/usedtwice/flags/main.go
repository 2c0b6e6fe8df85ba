package main

import (
	"flag"
	"fmt"

	"github.com/vixvet/vixvet/runtime/gameplay"
)

type Items struct{ Slots int }

func (Items) Name() string                { return "Items" }
func (Items) Configure(*gameplay.Builder) {}

func second(cheats bool) (*gameplay.Composition, error) {
	c := gameplay.NewConfig().Use(Items{Slots: 8})
	if cheats {
		c.Use(Items{Slots: 99}) // want `VXS0955: .*Items`
	}
	return c.Build()
}

func either(cheats bool) (*gameplay.Composition, error) {
	c := gameplay.NewConfig()
	if cheats {
		c.Use(Items{Slots: 99})
	}
	if !cheats {
		c.Use(Items{Slots: 8})
	}
	return c.Build()
}

func unrelated(shop, loot bool) (*gameplay.Composition, error) {
	c := gameplay.NewConfig()
	if shop {
		c.Use(Items{Slots: 1})
	}
	if loot {
		c.Use(Items{Slots: 2})
	}
	return c.Build()
}

func main() {
	a, b := flag.Bool("a", false, ""), flag.Bool("b", false, "")
	flag.Parse()
	fmt.Println(second(*a))
	fmt.Println(either(*a))
	fmt.Println(unrelated(*a, *b))
}
