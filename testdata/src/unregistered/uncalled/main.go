// The program links the helper that would register the service, and never calls it.
package main

import (
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/unregistered/level"
)

type Game struct{}

func (Game) OnInitialise(app *host.App) error {
	level.Provide(app.Services, &level.Grid{})
	return nil
}

func main() { _, _ = host.Start(Game{}) } // want `VXS0906: physics.Collider \(.*physics/physics.go:\d+\) needs physics.Terrain.*\*level.Grid`
