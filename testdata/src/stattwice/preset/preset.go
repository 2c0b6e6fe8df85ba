package preset

import (
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/stattwice/mods"
)

func Arena() *gameplay.Config { return gameplay.NewConfig().Use(mods.Combat{}) }

var Modules = []gameplay.Module{mods.Combat{}}

var Shared = gameplay.NewConfig().Use(mods.Combat{})

// Broken is wrong only once it is built.
func Broken() *gameplay.Config { return Arena().Use(mods.Survival{}) }
