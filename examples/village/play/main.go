// Play tries the village's frame in a drought, as an editor would. The game's
// OnInitialise never runs: contributions supply the services, and the marked
// systems are the same.
package main

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/vixvet/vixvet/examples/village/life"
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

// scene is the village that is open in the editor.
type scene struct{}

func (scene) Contribute(app *host.App) error {
	service.Add(app.Services, &life.Village{Villagers: 8, Grain: 5})
	service.AddValue(app.Services, life.Customs())
	service.Add[io.Writer](app.Services, os.Stdout)
	return nil
}

// drought is a designer's tool that holds the rain back.
type drought struct{}

func (drought) Rain(int) int { return 0 }

func (d drought) Contribute(app *host.App) error {
	service.Add[life.Weather](app.Services, d)
	return nil
}

func main() {
	app, err := host.Play([]host.Contribution{scene{}, drought{}}, host.LoopOptions(frame.FixedStep(life.Hour)))
	if err != nil {
		log.Fatal(err)
	}
	if err := errors.Join(app.Refused()...); err != nil {
		log.Fatal(err)
	}
	fmt.Println(app.Loop)
	for range 4 {
		if err := app.Loop.Frame(life.Day); err != nil {
			log.Fatal(err)
		}
	}
	if err := app.Close(); err != nil {
		log.Fatal(err)
	}
}
