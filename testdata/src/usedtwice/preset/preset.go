package preset

import (
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/usedtwice/mods"
)

func Standard() *gameplay.Config { return gameplay.NewConfig().Use(mods.Items{}, mods.Inventory{}) }

func Trading(c *gameplay.Config) { c.Use(mods.Items{}) }
