// Any tag may be declared, but no stat.
package main

import (
	"os"

	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/undeclared/combat"
)

func main() {
	c, _ := kit.Build(combat.Modding{Tags: os.Args})
	tags, _ := c.BakeTags()
	tags.Range("Anything")
	combat.Stat(c.Attributes(), "Luck") // want `VXS0957: the stat "Luck"`
}
