package boot

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/early/wiring"
)

func Install(app *host.App) error { return wiring.All(app.Loop, app.Services) }
func Preview(app *host.App) error { return wiring.All(frame.NewLoop(), app.Services) }

type Options struct{ Declared bool }

func With(app *host.App, o Options) {
	if o.Declared {
		_ = app.Loop.AddDeclared(app.Services)
	}
}

type Step interface{ Run(*host.App) error }

type Systems struct{}

func (Systems) Run(app *host.App) error { return Install(app) }
