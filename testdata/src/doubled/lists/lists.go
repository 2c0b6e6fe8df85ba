// Package lists is on its way from a hand-ordered list to markers.
package lists

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

func spread(app *host.App) {
	systems := []frame.System{
		&shop.Plain{},
		shop.NewRestock(), // want `VXS0901: Restock`
		shop.Sell{},       // want `VXS0901: Sell`
	}
	app.Loop.Add(systems...)
}

func ranged(app *host.App) {
	for _, s := range []frame.System{shop.NewRestock(), &shop.Plain{}} { // want `VXS0901: Restock`
		app.Loop.Add(s)
	}
}

// The scene needs what the host's loop must not get, so nothing can be removed.
func shared(app *host.App, scene *frame.Loop) {
	systems := []frame.System{shop.NewRestock(), &shop.Plain{}}
	scene.Add(systems...)
	app.Loop.Add(systems...) // want `VXS0901: Restock`
}
