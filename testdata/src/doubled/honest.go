package doubled

import (
	"errors"
	"os"
	"slices"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
	"github.com/vixvet/vixvet/testdata/src/doubled/wiring"
)

const legacy = false

type (
	faster struct{ *shop.Restock }
	copied shop.Plain
	timed  struct{ inner frame.System }
)

func (t timed) Update(tick frame.Tick) error { return t.inner.Update(tick) }

func unmarked(app *host.App)                { app.Loop.Add(&shop.Plain{}, &shop.Plain{}) }
func embeds(app *host.App)                  { app.Loop.Add(faster{shop.NewRestock()}) }
func wraps(app *host.App)                   { app.Loop.Add(timed{shop.NewRestock()}) }
func unknown(app *host.App, s frame.System) { app.Loop.Add(s) }
func ownLoop(app *host.App)                 { wiring.Shop(frame.NewLoop()) }
func turnedOff(app *host.App)               { wiring.If(legacy, app.Loop, shop.NewRestock()) }

func onCall(app *host.App) {
	//lint:ignore VXS0901 a second one for the back room
	app.Loop.Add(shop.NewRestock())
}

func constants(app *host.App) {
	if legacy && len(os.Args) > 1 {
		app.Loop.Add(shop.NewRestock())
	}
	const mode = "declared"
	switch mode {
	case "manual":
		app.Loop.Add(shop.NewRestock())
	}
	for range 0 {
		app.Loop.Add(shop.NewRestock())
	}
	if !legacy {
		return
	}
	app.Loop.Add(shop.NewRestock())
}

func reassigned(app *host.App) {
	var s frame.System = shop.NewRestock()
	s = timed{s}
	app.Loop.Add(s)
	loop := app.Loop
	loop = frame.NewLoop()
	loop.Add(shop.NewRestock())
}

func decorated(app *host.App) {
	systems := shop.All()
	for i, s := range systems {
		systems[i] = timed{s}
	}
	app.Loop.Add(systems...)
}

func overwritten(app *host.App) {
	var s frame.System = shop.NewRestock()
	func(p *frame.System) { *p = &shop.Plain{} }(&s)
	app.Loop.Add(s)
}

func sliced(app *host.App) {
	app.Loop.Add(shop.All()[:1]...)
	app.Loop.Add(shop.All()[0])
	app.Loop.Add(map[string]frame.System{"plain": &shop.Plain{}, "restock": shop.NewRestock()}["plain"])
}

func filtered(app *host.App) {
	for _, s := range shop.All() {
		if _, marked := s.(*shop.Restock); !marked {
			app.Loop.Add(s)
		}
	}
	for _, s := range shop.All() {
		switch s.(type) {
		case *shop.Restock:
			continue
		}
		app.Loop.Add(s)
	}
	app.Loop.Add(slices.DeleteFunc(shop.All(), func(s frame.System) bool { return frame.Name(s) == "Restock" })...)
}

func table(app *host.App) {
	for _, row := range []struct {
		system frame.System
		manual bool
	}{{&shop.Plain{}, true}, {shop.NewRestock(), false}} {
		if row.manual {
			app.Loop.Add(row.system)
		}
	}
}

func deleted(app *host.App) {
	systems := map[string]frame.System{"restock": shop.NewRestock()}
	delete(systems, "restock")
	for _, s := range systems {
		app.Loop.Add(s)
	}
}

func branches(loop *frame.Loop, manual bool) {
	if manual {
		loop.Add(shop.NewRestock())
	} else {
		_ = loop.AddDeclared(nil)
	}
}

func twoIfs(loop *frame.Loop, manual bool) {
	if manual {
		loop.Add(shop.NewRestock())
	}
	if !manual {
		_ = loop.AddDeclared(nil)
	}
}

func returnsEarly(loop *frame.Loop, manual bool) error {
	if manual {
		loop.Add(shop.NewRestock())
		return errors.New("the frame is incomplete")
	}
	return loop.AddDeclared(nil).Err()
}

func cases(loop *frame.Loop, mode string) {
	switch mode {
	case "game":
		_ = loop.AddDeclared(nil)
	case "editor":
		_ = loop.AddDeclared(nil)
	default:
		loop.Add(shop.NewRestock())
	}
}

func jumps(loop *frame.Loop, manual bool) {
	if manual {
		goto byHand
	}
	_ = loop.AddDeclared(nil)
	return
byHand:
	loop.Add(shop.NewRestock())
}

func predicate(loop *frame.Loop, keep func(frame.Declaration) bool) {
	_ = loop.AddDeclaredFunc(nil, keep)
	_ = loop.AddDeclaredFunc(nil, keep)
	loop.Add(shop.NewRestock())
}

func oneEach() {
	for range 2 {
		_ = frame.NewLoop().AddDeclared(nil)
	}
	a, b := declaredLoop(), declaredLoop()
	for _, loop := range []*frame.Loop{frame.NewLoop(), frame.NewLoop()} {
		_ = loop.AddDeclared(nil)
	}
	_, _ = a, b
}

func (w *world) reset() { w.loop = frame.NewLoop() }

func (w *world) reload() {
	_ = w.loop.AddDeclared(nil)
	w.reset()
	_ = w.loop.AddDeclared(nil)
}

func (w *world) reloadThrough(reset func()) {
	_ = w.loop.AddDeclared(nil)
	reset()
	_ = w.loop.AddDeclared(nil)
}

func swapped() {
	game, menu := frame.NewLoop(), frame.NewLoop()
	_ = game.AddDeclared(nil)
	game, menu = menu, game
	game.Add(shop.NewRestock())
}

func either(menu bool) {
	game, other := frame.NewLoop(), frame.NewLoop()
	target, rest := game, other
	if menu {
		target, rest = other, game
	}
	_ = target.AddDeclared(nil)
	rest.Add(shop.NewRestock())
}

func handMade() {
	app := &host.App{Loop: frame.NewLoop()}
	app.Loop.Add(shop.NewRestock())
}
