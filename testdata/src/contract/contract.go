// Package contract holds definition types whose aliases name nothing, or two things.
package contract

import (
	"os"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/contract/base"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type (
	Poison   struct{ base.Effect }
	Burn     struct{ Poison }
	Heal     struct{ base.Effect }
	Twin     struct{}
	Cased    struct{}
	Empty    struct{}
	Unnamed  struct{ base.Abstract }
	Computed struct{}
	Extended struct{ base.Effect }
	Other    struct{}
)

const none = ""

func (Heal) DataContract() string       { return "Heal" }
func (Twin) DataContract() string       { return "Game.Effect" }
func (Cased) DataContract() string      { return "game.effect" }
func (Empty) DataContract() string      { return none } // want `VXS0954: .*Empty`
func (Computed) DataContract() string   { return os.Getenv("ALIAS") }
func (e Extended) DataContract() string { return e.Effect.DataContract() + "2" }
func (Other) DataContract(int) string   { return "" }

type Content []gameplay.Definition

func (Content) Name() string                    { return "Content" }
func (c Content) Configure(b *gameplay.Builder) { b.Definition(c...) }

type Kernel struct{}

func (Kernel) Name() string                  { return "Kernel" }
func (Kernel) Configure(b *gameplay.Builder) { b.Definition(&base.Effect{}) }

type Sloppy struct{}

func (Sloppy) Name() string { return "Sloppy" }
func (Sloppy) Configure(b *gameplay.Builder) {
	b.Definition(&Poison{}, &Burn{}) // want `VXS0954: .*Poison.*Burn`
	b.Definition(Unnamed{})          // want `VXS0954: .*Unnamed`
	b.Definition(Empty{}, base.Named{})
}

func shared() {
	kit.Build(Kernel{}, Content{&Burn{}}) // want `VXS0954: .*Game.Effect`
	kit.Build(Kernel{}, Content{Twin{}})  // want `VXS0954: .*Twin`
}

func distinct() {
	kit.Build(Kernel{}, Content{Heal{}, Cased{}, Computed{}, Extended{}, base.Named{}})
	kit.Build(Content{&Poison{}})
}
