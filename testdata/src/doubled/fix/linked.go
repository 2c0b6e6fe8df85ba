package fix

import (
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

func last(app *host.App) error {
	// Shelves first.
	app.Loop.Add(shop.NewRestock()) // want `VXS0901`
	return nil
}
