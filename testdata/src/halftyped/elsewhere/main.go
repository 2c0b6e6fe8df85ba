// Findings about the program survive a half-typed function that does not wire.
package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

type Map struct{}

//vixen:gamesystem
type Move struct{} // want `VXS0906: main.Move needs`

func NewMove(*Map) *Move { return &Move{} }

func (*Move) Update(frame.Tick) error { return nil }

type game struct{}

func main() { host.Start(game{}) }

func (game) OnInitialise(app *host.App) error {
	service.AddValue(app.Services, 1)
	service.AddValue(app.Services, 2) // want `VXS0907: int`
	return nil
}

func typing() {
	if x := ready(
