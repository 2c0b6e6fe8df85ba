package doubled

import (
	"slices"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
	"github.com/vixvet/vixvet/testdata/src/doubled/util"
)

func must(app *host.App) { app.Loop.Add(util.Must(shop.NewSell())) } // want `VXS0901: Sell`

func each(app *host.App) {
	util.Each(shop.All(), func(s frame.System) {
		app.Loop.Add(s) // want `VXS0901: Restock`
	})
}

func stored(app *host.App) {
	systems := map[string]frame.System{}
	systems["restock"] = shop.NewRestock()
	for _, s := range systems {
		app.Loop.Add(s) // want `VXS0901: Restock`
	}
}

func sequence(app *host.App) {
	for s := range func(yield func(frame.System) bool) { yield(shop.NewRestock()) } {
		app.Loop.Add(s) // want `VXS0901: Restock`
	}
}

func reversed(app *host.App) {
	systems := shop.All()
	slices.Reverse(systems)
	app.Loop.Add(systems...) // want `VXS0901: Restock`
}

func dies(loop *frame.Loop, demo bool) {
	if demo {
		loop.Add(shop.NewRestock())
		util.Die(loop.String())
	}
	_ = loop.AddDeclared(nil)
}

func standsIn(loop *frame.Loop) {
	if activation := loop.AddDeclared(nil); len(activation.Running) == 0 {
		loop.Add(shop.NewRestock())
	}
}

const (
	sound = 1 << iota
	byHand
)

func optionsOff(app *host.App) {
	func(flags int, mode string, features map[string]bool) {
		if flags&byHand != 0 || len(mode) > 0 || features["by hand"] {
			app.Loop.Add(shop.NewRestock())
		}
	}(sound, "", map[string]bool{"sound": true})
}
