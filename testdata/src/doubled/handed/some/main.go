package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/handed/library"
)

type game struct{}

func (game) OnInitialise(app *host.App) error {
	library.Install(app)
	return nil
}

func main() { host.Start(game{}, host.Only(func(frame.Declaration) bool { return false })) }
