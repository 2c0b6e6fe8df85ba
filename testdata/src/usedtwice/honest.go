package usedtwice

import (
	"maps"
	"slices"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/usedtwice/mods"
	"github.com/vixvet/vixvet/testdata/src/usedtwice/preset"
)

func otherTypes() { kit.Build(mods.Items{}, mods.Rare{}, mods.Pool[int]{}, mods.Pool[string]{}) }

func builtTwice() {
	c := preset.Standard()
	c.Build()
	c.Build()
	preset.Standard().Build()
}

func branches(size string) {
	c := gameplay.NewConfig()
	switch size {
	case "small":
		c.Use(mods.Inventory{Slots: 1})
	default:
		c.Use(mods.Inventory{Slots: 9})
	}
	if size == "" {
		c.Use(mods.Items{})
	}
	if size != "" {
		c.Use(mods.Items{})
	}
	c.Build()
}

func deduplicated() {
	c, seen := gameplay.NewConfig(), map[string]bool{}
	modules := []gameplay.Module{mods.Items{}, mods.Items{}}
	for _, m := range modules {
		if seen[m.Name()] {
			continue
		}
		seen[m.Name()] = true
		c.Use(m)
	}
	c.Build()
	kit.Build(slices.Compact(modules)...)
}

func overridden() {
	byName := map[string]gameplay.Module{}
	for _, m := range []gameplay.Module{mods.Inventory{}, mods.Inventory{Slots: 5}} {
		byName[m.Name()] = m
	}
	kit.Build(slices.Collect(maps.Values(byName))...)
}

func forked() {
	base := []gameplay.Module{mods.Items{}}
	kit.Build(append(base, mods.Inventory{})...)
	kit.Build(append(base, mods.Inventory{Slots: 5})...)
}

func suppressed() {
	//lint:ignore VXS0955 shows the refusal
	preset.Standard().Use(mods.Items{}).Build()
}
