package main

import (
	"os"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/undeclared/combat"
)

func main() {
	config := gameplay.NewConfig().Use(combat.Modding{Tags: []string{"Mod.Loaded"}})
	if len(os.Args) > 1 {
		config.Use(combat.Stealth{})
	}
	c, _ := config.Build()
	tags, _ := c.BakeTags()
	combat.Hidden(tags)
	tags.Range("Mod")
}
