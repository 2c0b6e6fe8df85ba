package main

import (
	"fmt"
	"os"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/undeclared/combat"
)

const debug = false

func main() {
	c, _ := kit.Build(combat.Combat{})
	tags, _ := c.BakeTags("Quest.Main")
	stats := c.Attributes()

	tags.Range("State.InCombt")   // want `VXS0957: the tag "State.InCombt" .* the nearest is "State.InCombat"`
	tags.Range("damage.fire")     // want `VXS0957: .* "Damage.Fire"`
	tags.Range("Damage.Fi")       // want `VXS0957`
	tags.Range("Quest.Main")      // want `VXS0957`
	tags.Range("State.Hidden")    // want `VXS0957`
	tags.Range(combat.Health)     // want `VXS0957: the tag "Health"`
	_, _ = tags.Tag("State.Dead") // want `VXS0957`
	combat.Stat(stats, "Healt")   // want `VXS0957: the stat "Healt" .* "Health"`
	for _, name := range []string{"Damage.Ice", "Damage.Acid"} {
		tags.Range(name) // want `VXS0957: the tag "Damage.Acid"`
	}
	find := tags.Range
	find("State.Stunned") // want `VXS0957`

	tags.Range("Damage")
	tags.Tag("Damage.Ice")
	tags.Range(os.Args[0])
	tags.Range("Damage." + os.Args[0])
	combat.Stat(stats, combat.Health)
	if _, ok := stats.Attribute("Mana"); ok {
		combat.Stat(stats, "Mana")
	}
	if combat.Has(tags, "Quest.Side") {
		fmt.Println(tags.Tag("Quest.Other"))
	}
	if debug {
		tags.Range("Debug")
	}
}

func optional(t *gameplay.TagTable) (gameplay.Tag, bool) { return t.Tag("Optional") }
