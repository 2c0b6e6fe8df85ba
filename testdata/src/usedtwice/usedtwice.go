// Package usedtwice uses one module twice, and nearly does.
package usedtwice

import (
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/usedtwice/mods"
	"github.com/vixvet/vixvet/testdata/src/usedtwice/preset"
)

func oneCall() {
	gameplay.NewConfig().Use(mods.Items{}, &mods.Items{}).Build() // want `VXS0955: .*Items`
}

func thrice() {
	gameplay.NewConfig().Use(
		mods.Items{},
		// Again.
		mods.Items{}, // want `VXS0955`
		mods.Items{}, // want `VXS0955`
	).Build()
}

func chained() {
	gameplay.NewConfig().
		Use(mods.Items{}).
		Use(new(mods.Items)). // want `VXS0955`
		Build()
}

func configured() {
	c := gameplay.NewConfig()
	c.Use(mods.Inventory{}) // want `VXS0955: .*Inventory`
	c.Use(&mods.Inventory{Slots: 5})
	c.Build()
}

func variable() {
	items := mods.Items{}
	c := preset.Standard()
	c = c.Use(items) // want `VXS0955: .*Items.*preset.go:\d+`
	c.Build()
}

func overridesPreset() {
	preset.Standard().Use(&mods.Inventory{Slots: 5}).Build() // want `VXS0955: .*Inventory`
}

func twoHelpers() {
	c := preset.Standard()
	preset.Trading(c)
	c.Build() // want `VXS0955: .*Items`
}

func listed() {
	modules := []gameplay.Module{mods.Pool[byte]{}, mods.Pool[uint8]{}}
	gameplay.NewConfig().Use(modules...).Build() // want `VXS0955`
}

const withShop = true

// Another build may lack the first use, so that is the one to go.
func chosenByBuild() {
	c := gameplay.NewConfig()
	if withShop {
		c.Use(mods.Items{}, mods.Inventory{}) // want `VXS0955`
	}
	c.Use(mods.Inventory{}).Build()
}

func leftByBuild() {
	c := gameplay.NewConfig().Use(mods.Inventory{})
	defer c.Build()
	if !withShop {
		return
	}
	c.Use(mods.Items{}, mods.Inventory{Slots: 1}) // want `VXS0955`
}
