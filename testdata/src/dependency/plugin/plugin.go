package plugin

import (
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/dependency/mods"
	"github.com/vixvet/vixvet/testdata/src/dependency/registry"
)

func init() {
	registry.Register(mods.Kernel{})
	registry.Defaults = append(registry.Defaults, mods.Kernel{})
	registry.Extend = func(c *gameplay.Config) { c.Use(mods.Kernel{}) }
}
