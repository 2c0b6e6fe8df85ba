// Package doubled adds marked systems a second time, by every route that a value takes.
package doubled

import (
	"os"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
	"github.com/vixvet/vixvet/testdata/src/doubled/wiring"
)

type alias = shop.Restock

func direct(app *host.App) {
	app.Loop.Add(&shop.Plain{}, shop.NewRestock()) // want `VXS0901: Restock is marked .*shop/shop.go:\d+.* added by hand, on a host's loop`
}

func literal(app *host.App)                { app.Loop.Add(&alias{}) }                                  // want `VXS0901: Restock`
func byValue(app *host.App)                { app.Loop.Add(shop.Sell{}) }                               // want `VXS0901: Sell`
func boxed(app *host.App)                  { app.Loop.Add(shop.System()) }                             // want `VXS0901: Restock`
func spread(app *host.App)                 { app.Loop.Add(shop.All()...) }                             // want `VXS0901: Restock`
func twoDeep(app *host.App)                { wiring.Shop(app.Loop) }                                   // want `VXS0901: Restock .* added by hand at .*shop/shop.go:\d+`
func generic(app *host.App)                { wiring.Add(app.Loop, shop.NewRestock()) }                 // want `VXS0901: Restock`
func made(app *host.App)                   { wiring.New[shop.Restock](app.Loop) }                      // want `VXS0901: Restock`
func variadic(app *host.App)               { wiring.Each(app.Loop, &shop.Plain{}, shop.NewRestock()) } // want `VXS0901: Restock`
func turnedOn(app *host.App)               { wiring.If(true, app.Loop, shop.NewRestock()) }            // want `VXS0901: Restock`
func given(app *host.App, r *shop.Restock) { app.Loop.Add(r) }                                         // want `VXS0901: Restock`

func checked(app *host.App) error {
	s, err := shop.NewSell()
	if err != nil {
		return err
	}
	app.Loop.Add(s) // want `VXS0901: Sell`
	return nil
}

func appended(app *host.App) {
	var systems []frame.System
	systems = append(systems, &shop.Plain{})
	systems = append(systems, shop.NewRestock())
	for i := range systems {
		app.Loop.Add(systems[i]) // want `VXS0901: Restock`
	}
}

func counted(app *host.App) {
	systems := []frame.System{&shop.Plain{}, shop.NewRestock()}
	for i := 0; i < len(systems); i++ {
		app.Loop.Add(systems[i]) // want `VXS0901: Restock`
	}
}

func mapped(app *host.App) {
	for _, s := range map[string]frame.System{"plain": &shop.Plain{}, "restock": shop.NewRestock()} {
		app.Loop.Add(s) // want `VXS0901: Restock`
	}
}

func factories(app *host.App) {
	for _, create := range []func() frame.System{shop.System, func() frame.System { return &shop.Plain{} }} {
		app.Loop.Add(create()) // want `VXS0901: Restock`
	}
}

func methodValue(app *host.App) {
	add := app.Loop.Add
	add(shop.NewRestock()) // want `VXS0901: Restock`
}

func methodExpression(app *host.App) { (*frame.Loop).Add(app.Loop, shop.NewRestock()) } // want `VXS0901: Restock`

func throughInterface(app *host.App) {
	var adder interface{ Add(...frame.System) } = app.Loop
	adder.Add(shop.NewRestock()) // want `VXS0901: Restock`
}

func embedded(app *host.App) {
	world := struct{ *frame.Loop }{app.Loop}
	world.Add(shop.NewRestock()) // want `VXS0901: Restock`
}

func field(app *host.App) {
	var world struct{ first frame.System }
	world.first = shop.NewRestock()
	app.Loop.Add(world.first) // want `VXS0901: Restock`
}

func conditional(app *host.App) {
	if len(os.Args) > 1 {
		app.Loop.Add(shop.NewRestock()) // want `VXS0901: Restock`
	}
}

func deferred(app *host.App) { defer app.Loop.Add(shop.NewRestock()) } // want `VXS0901: Restock`

func scene(app *host.App) error {
	return app.Loop.AddEach(app.Services, frame.Of[*shop.Restock]()).Err() // want `VXS0901: Restock`
}

func afterBoot() {
	app, _ := host.Play(nil)
	app.Loop.Add(shop.NewRestock()) // want `VXS0901: Restock`
}
