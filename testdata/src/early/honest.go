package early

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/early/boot"
	"github.com/vixvet/vixvet/testdata/src/early/wiring"
)

const manual = false

type Previews struct{ preview *frame.Loop }

func (g *Previews) OnInitialise(app *host.App) error {
	g.preview = frame.NewLoop()
	_ = g.preview.AddDeclared(app.Services)
	scratch := *app
	scratch.Loop = frame.NewLoop()
	_ = boot.Install(&scratch)
	return boot.Preview(app)
}

type GivenLoop struct{ preview *frame.Loop }

func (g *GivenLoop) OnInitialise(app *host.App) error { return wiring.All(g.preview, app.Services) }

type Off struct{}

func (Off) OnInitialise(app *host.App) error {
	boot.With(app, boot.Options{})
	if manual {
		return boot.Install(app)
	}
	return nil
}

type NoGame struct{}

func (NoGame) OnInitialise(loop *frame.Loop) error { return loop.AddDeclared(nil).Err() }
func (NoGame) Contribute(app *host.App)            { _ = boot.Install(app) }

func OnInitialise(app *host.App) error { return boot.Install(app) }

type catalogue struct{}

func (catalogue) AddDeclared(service.Provider) {}

type SameName struct{}

func (SameName) OnInitialise(app *host.App) error {
	catalogue{}.AddDeclared(app.Services)
	return nil
}

type Suppressed struct{}

func (Suppressed) OnInitialise(app *host.App) error {
	//lint:ignore VXS0902 everything runs twice in this stress test
	app.Loop.AddDeclared(app.Services)
	return nil
}
