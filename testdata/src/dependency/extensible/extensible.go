// Package extensible cannot see what the programs that link it will plug in.
package extensible

import (
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/dependency/mods"
	"github.com/vixvet/vixvet/testdata/src/dependency/registry"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

func Registered() { kit.Build(append(registry.All(), mods.Items{})...) }
func Defaults()   { kit.Build(append(registry.Defaults, mods.Items{})...) }

func Extended() {
	c := gameplay.NewConfig().Use(mods.Items{})
	registry.Extend(c)
	c.Build()
}
