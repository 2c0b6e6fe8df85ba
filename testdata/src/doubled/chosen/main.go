// The host leaves out what the game adds by hand.
package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

type Game struct{}

func (Game) OnInitialise(app *host.App) error {
	app.Loop.Add(shop.NewRestock())
	return nil
}

func options() []host.Option {
	return []host.Option{host.Only(func(d frame.Declaration) bool { return d.Type().Name() != "Restock" })}
}

func main() { _, _ = host.Start(Game{}, options()...) }
