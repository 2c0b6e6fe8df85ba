package fix

import (
	"fmt"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

func arguments(app *host.App) {
	app.Loop.Add(
		// The till.
		shop.Sell{},       // want `VXS0901`
		&shop.Plain{},     // stays
		shop.NewRestock(), // want `VXS0901`
	)
}

func everyArgument(app *host.App) {
	app.Loop.Add(shop.Sell{}, shop.NewRestock()) // want `VXS0901: Sell` `VXS0901: Restock`
}

func variable(app *host.App) {
	loop := app.Loop
	restock := shop.NewRestock()
	loop.Add(restock) // want `VXS0901`
}

func fallible(app *host.App) error {
	sell, err := shop.NewSell()
	if err != nil {
		return err
	}
	app.Loop.Add(sell) // want `VXS0901`
	return nil
}

func checked(loop *frame.Loop) error {
	_ = loop.AddDeclared(nil)
	if err := loop.AddDeclared(nil).Err(); err != nil { // want `VXS0901`
		return fmt.Errorf("again: %w", err)
	}
	return nil
}

func ranged(app *host.App) {
	for _, s := range []frame.System{shop.NewRestock()} { // want `VXS0901`
		app.Loop.Add(s)
	}
}

func labelled(app *host.App, n int) {
	switch n {
	case 1:
		app.Loop.Add(shop.NewRestock()) // want `VXS0901`
	}
	if app.Loop.Add(shop.NewRestock()); n > 1 { // want `VXS0901`
		return
	}
}
