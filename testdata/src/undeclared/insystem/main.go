package main

import (
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/undeclared/combat"
	_ "github.com/vixvet/vixvet/testdata/src/undeclared/rules"
)

func main() { // want `VXS0957: the stat "Helth" is asked for at .*rules.go:\d+.* "Health"`
	host.Start(game{})
}

type game struct{}

func (game) OnInitialise(app *host.App) error {
	c, err := kit.Build(combat.Combat{})
	app.Compose(c)
	return err
}
