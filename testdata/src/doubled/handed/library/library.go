// Package library cannot tell whether the App that it is handed has a predicate.
package library

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

func Install(app *host.App) {
	app.Loop.Add(frame.Func("log", frame.Update, func(frame.Tick) error { return nil }))
	restock(app)
}

func restock(app *host.App) { app.Loop.Add(shop.NewRestock()) }
