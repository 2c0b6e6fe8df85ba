package content_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/vixvet/vixvet/content"
	"github.com/vixvet/vixvet/runtime/gameplay"
)

type Effect struct {
	Duration    float64
	GrantedTags []content.Tag
	Weakens     content.Stat
}

type Item struct {
	OnHit content.Ref[Effect]
}

func (Effect) DataContract() string { return "Effect" }
func (Item) DataContract() string   { return "Item" }

type Combat struct{}

func (Combat) Name() string { return "Combat" }

func (Combat) Configure(b *gameplay.Builder) {
	b.Attribute("Armour", 10).Definition(Effect{}, Item{})
}

func composition() *gameplay.Composition {
	c, err := gameplay.NewConfig().Use(Combat{}).Build()
	if err != nil {
		log.Fatal(err)
	}
	return c
}

// A game would embed its files, or use os.DirFS.
var assets = fstest.MapFS{
	"Effects/Frostbite.vxeffect": {Data: []byte("!Effect\nduration: 4\ngrantedTags: [ State.Chilled ]\nweakens: Armour")},
	"Effects/Daze.vxeffect":      {Data: []byte("!Effect\nduration: 1.5")},
	"Items/Sword.vxitem":         {Data: []byte("!Item\nonHit: effects/frostbite")},
}

func Example() {
	catalog, err := content.Load(composition(), assets)
	if err != nil {
		log.Fatal(err)
	}
	sword, _ := content.Get[Item](catalog, "items/sword")
	frostbite := sword.OnHit.Get()
	fmt.Println(sword.OnHit, "lasts", frostbite.Duration)
	fmt.Println(frostbite.Weakens, "starts at", frostbite.Weakens.Attribute().Initial())
	fmt.Println(catalog.Tags().Range("State").Contains(frostbite.GrantedTags[0].Tag()))
	// Output:
	// effects/frostbite lasts 4
	// Armour starts at 10
	// true
}

func ExampleAll() {
	catalog, err := content.Load(composition(), assets)
	if err != nil {
		log.Fatal(err)
	}
	for address, effect := range content.All[Effect](catalog) {
		fmt.Println(address, effect.Duration)
	}
	// Output:
	// effects/daze 1.5
	// effects/frostbite 4
}

func ExampleLoad_problems() {
	_, err := content.Load(composition(), fstest.MapFS{
		"chill.vxeffect": {Data: []byte("!Effect\nduraton: 4\nweakens: Armor")},
		"sword.vxitem":   {Data: []byte("!Item\nonHit: chil")},
	})
	fmt.Println(err)
	// Output:
	// chill.vxeffect:2:1: content_test.Effect has no key "duraton"; did you mean "duration"?
	// chill.vxeffect:3:10: no module declares the stat "Armor"; did you mean "Armour"?
	// sword.vxitem:2:8: no file is at the address "chil"; did you mean "chill"?
}
