// Village runs a week in a village. It registers services and no system: the
// host finds those in package life, where they are marked.
package main

//go:generate go run github.com/vixvet/vixvet/cmd/vixvet gen ./...

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/vixvet/vixvet/examples/village/life"
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

// showers is a week's rain, which repeats.
type showers [7]int

func (s showers) Rain(day int) int { return s[day%len(s)] }

type game struct{}

func (game) OnInitialise(app *host.App) error {
	service.Add(app.Services, &life.Village{Villagers: 8})
	service.Add[life.Weather](app.Services, showers{2, 3, 2, 1, 0, 0, 0})
	service.Add[io.Writer](app.Services, os.Stdout)
	service.AddValue(app.Services, life.Customs())
	return nil
}

func main() {
	app, err := host.Start(game{}, host.LoopOptions(frame.FixedStep(life.Hour)))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(app.Loop)
	for range 7 {
		if err := app.Loop.Frame(life.Day); err != nil {
			log.Fatal(err)
		}
	}
	if err := app.Close(); err != nil {
		log.Fatal(err)
	}
}
