// Package definitiontwice has modules claim one definition type.
package definitiontwice

import (
	"reflect"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/definitiontwice/content"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type (
	Combat      struct{}
	Magic       struct{}
	Weather     struct{}
	Loot[T any] struct{}
	Sloppy      struct{}
	effect      = content.Effect
)

func (Combat) Name() string  { return "Combat" }
func (Magic) Name() string   { return "Magic" }
func (Weather) Name() string { return "Weather" }
func (Sloppy) Name() string  { return "Sloppy" }
func (Loot[T]) Name() string { return "Loot" + reflect.TypeFor[T]().Name() }

func (Combat) Configure(b *gameplay.Builder)  { b.Definition(&effect{}) }
func (Magic) Configure(b *gameplay.Builder)   { content.Define[content.Effect](b) }
func (Weather) Configure(b *gameplay.Builder) { b.Definition(content.All()...) }
func (Loot[T]) Configure(b *gameplay.Builder) { content.Define[content.Table[T]](b) }

func (Sloppy) Configure(b *gameplay.Builder) {
	b.Definition(effect{}, new(content.Effect)) // want `VXS0952: .*Effect.*Sloppy`
}

func clashes() {
	kit.Build(Combat{}, Magic{})      // want `VXS0952: .*content.Effect.*Combat.*Magic`
	kit.Build(Weather{}, Magic{})     // want `VXS0952: .*content.Effect`
	kit.Build(Weather{}, Loot[int]{}) // want `VXS0952: .*content.Table\[int\]`
}

func honest(magic bool) {
	kit.Build(Combat{})
	kit.Build(Magic{}, Loot[int]{}, Loot[string]{})
	kit.Build(Weather{}, Loot[string]{})

	c := gameplay.NewConfig()
	if magic {
		c.Use(Magic{})
	} else {
		c.Use(Combat{})
	}
	c.Build()
}
