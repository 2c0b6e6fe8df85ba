// Wiring that does not compile yet may be about to register anything.
package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

type Map struct{}

//vixen:gamesystem
type Move struct{}

func NewMove(*Map) *Move { return &Move{} }

func (*Move) Update(frame.Tick) error { return nil }

type game struct{}

func main() { host.Start(game{}) }

func (game) OnInitialise(app *host.App) error {
	service.Add(app.Services, loadMap())
	return nil
}
