package main

import (
	"io"
	"os"

	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/unregistered/level"
)

type Game struct{}

//vixen:gamesystem
type Print struct{ kit.Idle } // want `VXS0906: .*io.Writer.*\*os.File`

func NewPrint(io.Writer) *Print { return nil }

func (Game) OnInitialise(app *host.App) error {
	service.Add(app.Services /* the ground */, &level.Grid{})
	service.Add[*os.File](app.Services, os.Stdout)
	return nil
}

func main() { _, _ = host.Start(Game{}) } // want `VXS0906: physics.Collider`
