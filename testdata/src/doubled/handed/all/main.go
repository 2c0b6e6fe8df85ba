package main

import (
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/doubled/handed/library"
)

type game struct{}

func (game) OnInitialise(app *host.App) error {
	library.Install(app) // want `VXS0901: Restock .* by hand at .*library.go:15`
	return nil
}

func main() { host.Start(game{}) }
