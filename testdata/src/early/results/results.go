// Package results uses what the early call returns.
package results

import (
	"errors"
	"log"
	"os"

	"github.com/vixvet/vixvet/runtime/host"
)

type Checked struct{}

func (Checked) OnInitialise(app *host.App) error {
	if a := app.Loop.AddDeclared(app.Services); len(a.Missing) > 0 { // want `VXS0902`
		return a.Err()
	}
	return nil
}

type Kept struct{}

func (Kept) OnInitialise(app *host.App) error {
	activation := app.Loop.AddDeclared(app.Services) // want `VXS0902`
	for _, m := range activation.Missing {
		log.Print(m)
	}
	return activation.Err()
}

type Joined struct{}

func (Joined) OnInitialise(app *host.App) error {
	return errors.Join(app.Loop.AddDeclared(app.Services).Err(), os.Chdir("/")) // want `VXS0902`
}

type Retried struct{ app *host.App }

func (r *Retried) OnInitialise(app *host.App) error {
	r.app = app
	return r.load(3) // want `VXS0902: .*Retried.load`
}

func (r *Retried) load(retries int) error {
	if retries > 0 && len(os.Args) > 1 {
		return r.load(retries - 1)
	}
	return r.app.Loop.AddDeclared(nil).Err()
}

type Spawned struct{}

func (Spawned) OnInitialise(app *host.App) error {
	go func() {
		_ = app.Loop.AddDeclared(app.Services) // want `VXS0902`
	}()
	return nil
}

type Adapter func(*host.App) error

func (f Adapter) OnInitialise(app *host.App) error { return f(app) }

func Run() {
	_, _ = host.Start(Adapter(func(app *host.App) error {
		return app.Loop.AddDeclared(nil).Err() // want `VXS0902: .*Adapter.OnInitialise -> a func in Run -> AddDeclared`
	}))
}
