package doubled

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

func before(p service.Provider) error {
	loop := frame.NewLoop()
	loop.Add(shop.NewRestock()) // want `VXS0901: Restock .* a loop that gets AddDeclared at .*loops.go:\d+`
	return loop.AddDeclared(p).Err()
}

func after(loop *frame.Loop, p service.Provider) error {
	if err := loop.AddDeclared(p).Err(); err != nil {
		return err
	}
	loop.Add(shop.NewRestock()) // want `VXS0901: Restock`
	return nil
}

func twice(loop *frame.Loop, p service.Provider) {
	_ = loop.AddDeclared(p)
	same := loop
	same.AddDeclared(p) // want `VXS0901: AddDeclared is called on a loop that also gets it at .*loops.go:\d+`
}

func onAHost() {
	app, _ := host.Play(nil)
	_ = app.Loop.AddDeclared(app.Services) // want `VXS0901: AddDeclared is called on a host's loop`
}

func declaredLoop() *frame.Loop {
	loop := frame.NewLoop()
	_ = loop.AddDeclared(nil)
	return loop
}

func returned() { declaredLoop().Add(shop.NewRestock()) } // want `VXS0901: Restock`

type world struct{ loop, menu *frame.Loop }

func (w *world) load(p service.Provider) {
	_ = w.loop.AddDeclared(p)
	w.menu.Add(shop.NewRestock())
	w.loop.Add(shop.NewRestock()) // want `VXS0901: Restock`
}

type Trade struct{}

func (Trade) Name() string                  { return "Trade" }
func (Trade) Configure(b *gameplay.Builder) { b.System(frame.Update, frame.Of[shop.Restock]()) }

func composed(app *host.App) error {
	c, err := gameplay.NewConfig().Use(Trade{}).Build()
	if err != nil {
		return err
	}
	app.Compose(c) // want `VXS0901: Restock .* built by module Trade`
	return nil
}

func composedOnABareLoop(p service.Provider) error {
	c, _ := gameplay.NewConfig().Use(Trade{}).Build()
	return c.AddSystems(frame.NewLoop(), p).Err()
}
