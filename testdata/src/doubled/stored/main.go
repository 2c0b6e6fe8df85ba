// The loop and the systems are kept in fields and package-level variables.
package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

var (
	loop    = frame.NewLoop()
	menu    = frame.NewLoop()
	systems = []frame.System{shop.NewRestock()} // want `VXS0901: Restock`
	plugins []frame.System
)

func init() { plugins = append(plugins, shop.Sell{}) }

type Game struct {
	app  *host.App
	loop *frame.Loop
}

func (g *Game) OnInitialise(app *host.App) error {
	g.app, g.loop = app, app.Loop
	g.wire()
	app.Loop.Add(systems...)
	app.Loop.Add(plugins...)   // want `VXS0901: Sell`
	app.Loop.Add(shop.Default) // want `VXS0901: Restock`
	return nil
}

func (g *Game) wire() {
	g.app.Loop.Add(shop.NewRestock()) // want `VXS0901: Restock`
	g.loop.Add(shop.Sell{})           // want `VXS0901: Sell`
}

func main() {
	_, _ = host.Start(&Game{})
	_ = loop.AddDeclared(nil)
	loop.Add(shop.NewRestock()) // want `VXS0901: Restock`
	menu.Add(shop.NewRestock())
}
