// Mistakes makes many of the mistakes that vixvet knows. It all compiles.
//
// VXS0909 shows only on a run over the whole module, and "vixvet gen" would repair VXS0905.
package main

import (
	"log"

	_ "github.com/vixvet/vixvet/examples/mistakes/fresh"
	"github.com/vixvet/vixvet/examples/mistakes/rules"
	"github.com/vixvet/vixvet/examples/mistakes/shop"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

type game struct{}

func (game) OnInitialise(app *host.App) error {
	// VXS0906: Sell asks for a shop.Till, and the key is *shop.Drawer.
	service.Add(app.Services, &shop.Drawer{})

	// VXS0907
	service.AddValue(app.Services, shop.Price(3))
	service.AddValue(app.Services, shop.Price(5))

	// VXS0901
	app.Loop.Add(shop.NewSweep())

	// VXS0902
	return shop.Install(app)
}

func main() {
	if _, err := host.Start(game{}); err != nil {
		log.Print(err)
	}

	composition, err := gameplay.NewConfig().Use(
		rules.Combat{},   // VXS0953
		rules.Survival{}, // VXS0951, VXS0952
		&rules.Combat{},  // VXS0955
	).Build()
	if err != nil {
		log.Fatal(err)
	}
	tags, err := composition.BakeTags()
	if err != nil {
		log.Fatal(err)
	}
	log.Print(tags.Range("State.InCombt")) // VXS0957
}
