package main

import (
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/early"
)

type contribution func(*host.App) error

func (f contribution) Contribute(app *host.App) error { return f(app) }

func main() {
	// What a library's game does wrong is reported there, and not again.
	_, _ = host.Start(early.Promoted{})
	_, _ = host.Play([]host.Contribution{contribution(func(app *host.App) error {
		return app.Loop.AddDeclared(app.Services).Err() // want `VXS0902: .*Contribute`
	})})
}
