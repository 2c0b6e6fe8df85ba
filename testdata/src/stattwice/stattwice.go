// Package stattwice composes modules that declare one stat, and modules that only might.
package stattwice

import (
	"flag"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/stattwice/declare"
	"github.com/vixvet/vixvet/testdata/src/stattwice/mods"
	"github.com/vixvet/vixvet/testdata/src/stattwice/preset"
)

func clashes() {
	preset.Arena().Use(mods.Survival{}).Build()                    // want `VXS0951: .*Health.*Combat.*Survival.*declare.go:\d+`
	preset.Broken().Build()                                        // want `VXS0951: .*Health.*Combat.*Survival`
	kit.Build(append(preset.Modules, &mods.Hardcore{})...)         // want `VXS0951: .*Health.*Combat.*Hardcore`
	kit.Build(mods.Combat{}, mods.Armour{})                        // want `VXS0951: .*MaxHealth`
	kit.Build(mods.Combat{}, mods.Resource{Stat: "Health"})        // want `VXS0951: .*Resource`
	kit.Build(mods.Combat{}, &mods.Optional{Health: true})         // want `VXS0951: .*Optional`
	kit.Build(mods.Combat{}, mods.NewPrefixed())                   // want `VXS0951: .*Prefixed`
	kit.Build(mods.Combat{}, mods.Table{})                         // want `VXS0951: .*Table`
	kit.Build(mods.Combat{}, mods.Custom{Declare: declare.Vitals}) // want `VXS0951: .*Custom`
}

func amongUnknown(more []gameplay.Module) {
	preset.Arena().Use(more...).Use(mods.Survival{}).Build() // want `VXS0951`
}

func given(c *gameplay.Config) {
	c.Use(mods.Combat{}, mods.Survival{}).Build() // want `VXS0951`
}

func behindAFlag(hard bool) {
	kit.Build(mods.Combat{}, mods.Optional{Health: hard}) // want `VXS0951`
}

func honest(hard bool, name string) {
	kit.Build(mods.Combat{}, mods.Lower{})
	kit.Build(mods.Survival{}, mods.Armour{})
	kit.Build(mods.Combat{}, mods.Resource{})
	kit.Build(mods.Combat{}, mods.Resource{Stat: name})
	kit.Build(mods.Combat{}, mods.Optional{})
	kit.Build(mods.Combat{}, mods.NewPrefixed(mods.Prefix("Pet")))

	var rules gameplay.Module = mods.Combat{}
	if hard {
		rules = mods.Survival{}
	}
	kit.Build(rules)

	c := preset.Arena()
	c.Build()
	c.Use(mods.Survival{})
}

func changedAfterUse() {
	optional := &mods.Optional{Health: true}
	c := preset.Arena().Use(optional)
	optional.Health = false
	c.Build()
}

func changedByFlag() {
	optional := &mods.Optional{Health: true}
	flag.BoolVar(&optional.Health, "health", false, "")
	preset.Arena().Use(optional).Build() // want `VXS0951`
}

func suppressed() {
	//lint:ignore VXS0951 shows the refusal
	preset.Broken().Build()
}

type Sloppy struct{ hard bool }

func (Sloppy) Name() string { return "Sloppy" }

func (s Sloppy) Configure(b *gameplay.Builder) {
	b.Attribute("Stamina", 1)
	declare.Vitals(b) // want `VXS0951: .*Stamina`
	if s.hard {
		b.Attribute("Luck", 0)
	} else {
		b.Attribute("Luck", 1)
	}
}
