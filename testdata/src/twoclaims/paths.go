package twoclaims

import (
	"log"
	"os"

	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/twoclaims/audio"
	"github.com/vixvet/vixvet/testdata/src/twoclaims/engine"
)

const debug = true

func helpers(app *host.App) error {
	audio.Register(app.Services)
	return engine.Install(app.Services) // want `VXS0907: \*audio.Mixer is added at .*audio.go:\d+ .* from .*paths.go:\d+`
}

func afterErrorExit(r *service.Registry) error {
	if err := engine.Install(r); err != nil {
		return err
	}
	if _, err := os.Stat("save"); err != nil {
		log.Fatal(err)
	}
	engine.Provide(r, &audio.Mixer{}) // want `VXS0907`
	return nil
}

func inALoop(r *service.Registry) {
	for _, seed := range []Seed{1, 2} {
		service.AddValue(r, seed) // want `VXS0907: .* from an earlier run of the same call`
	}
}

func steps(r *service.Registry) {
	for _, register := range []func(*service.Registry){audio.Register, audio.Register} {
		register(r) // want `VXS0907`
	}
}

func constant(r *service.Registry) {
	service.AddValue(r, Seed(1))
	if debug {
		service.AddValue(r, Seed(2)) // want `VXS0907`
	}
}

func oneBranch(r *service.Registry, loud bool) {
	if loud {
		audio.Register(r)
		audio.Register(r) // want `VXS0907`
	}
}

func replacedFirst(r *service.Registry) {
	service.Replace(r, Seed(1))
	service.AddValue(r, Seed(2)) // want `VXS0907`
}

func oneScene(r *service.Registry) { audio.Register(engine.Scene(r)) } // want `VXS0907`

func zeroValue() {
	var r service.Registry
	audio.Register(&r)
	defer audio.Register(&r) // want `VXS0907`
}

type Game struct{ services *service.Registry }

func (g *Game) OnInitialise(app *host.App) error {
	g.services = app.Services
	service.AddValue(app.Services, Seed(1))
	service.AddValue(g.services, Seed(2)) // want `VXS0907`
	return nil
}

type Sound struct{}

func (Sound) Contribute(app *host.App) error { return engine.Install(app.Services) }

func twoContributions() { _, _ = host.Play([]host.Contribution{Sound{}, &Sound{}}) } // want `VXS0907`
