package main

import (
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/stattwice/mods"
	"github.com/vixvet/vixvet/testdata/src/stattwice/preset"
)

var local = gameplay.NewConfig().Use(mods.Table{}) // want `VXS0951: .*Survival and Table`

func init() { local.Use(mods.Survival{}) }

func main() {
	preset.Shared.Use(mods.Survival{}).Build() // want `VXS0951: .*Combat.*Survival`
	local.Build()
}
