// A system builds a composition of its own, through the same call as main.
package main

import (
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Combat struct{}

func (Combat) Name() string                  { return "Combat" }
func (Combat) Configure(b *gameplay.Builder) { b.Tag("Armed") }

type Stealth struct{}

func (Stealth) Name() string                  { return "Stealth" }
func (Stealth) Configure(b *gameplay.Builder) { b.Tag("Hidden") }

//vixen:gamesystem
type Sneak struct {
	kit.Idle
	hidden, seen gameplay.TagRange
}

func NewSneak() *Sneak {
	c, _ := kit.Build(Stealth{})
	tags, _ := c.BakeTags()
	return &Sneak{hidden: tags.Range("Hidden"), seen: tags.Range("Seen")} // want `VXS0957: the tag "Seen"`
}

func main() { kit.Build(Combat{}) }
