// Package early calls AddDeclared while the host is booting.
package early

import (
	"sync"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/early/boot"
)

type Direct struct{}

func (Direct) OnInitialise(app *host.App) error {
	app.Loop.AddDeclared(app.Services) // want `VXS0902: .*Direct.OnInitialise -> AddDeclared`
	return nil
}

type Tool struct{}

func (*Tool) Contribute(app *host.App) error {
	return boot.Install(app) // want `VXS0902: .*Tool.Contribute -> boot.Install -> wiring.All -> AddDeclared at .*wiring.go:\d+`
}

type Stored struct{ loop *frame.Loop }

func (g *Stored) OnInitialise(app *host.App) error {
	g.loop = app.Loop
	return g.load()
}

func (g *Stored) load() error {
	return g.loop.AddDeclared(nil).Err() // want `VXS0902: .*Stored.load`
}

type Steps struct{}

func (Steps) OnInitialise(app *host.App) error {
	for _, step := range []boot.Step{boot.Systems{}} {
		if err := step.Run(app); err != nil { // want `VXS0902: .*Systems.Run -> boot.Install`
			return err
		}
	}
	return nil
}

type Bound struct{}

func (Bound) OnInitialise(app *host.App) error {
	add := app.Loop.AddDeclared
	return add(app.Services).Err() // want `VXS0902`
}

type Once struct{ once sync.Once }

func (g *Once) OnInitialise(app *host.App) error {
	g.once.Do(func() {
		_ = app.Loop.AddDeclared(app.Services) // want `VXS0902`
	})
	return nil
}

type Deferred struct{}

func (Deferred) OnInitialise(app *host.App) error {
	defer app.Loop.AddDeclared(app.Services) // want `VXS0902`
	return nil
}

type Optional struct{ on bool }

func (g Optional) OnInitialise(app *host.App) error {
	boot.With(app, boot.Options{Declared: g.on}) // want `VXS0902: .*boot.With`
	return nil
}

type Generic[T any] struct{}

func (Generic[T]) OnInitialise(app *host.App) error {
	return boot.Install(app) // want `VXS0902`
}

type (
	Promoted struct{ Direct }
	App      = host.App
	Aliased  struct{}
)

func (Aliased) OnInitialise(app *App) error {
	return (app.Loop).AddDeclared(nil).Err() // want `VXS0902`
}
