// Of two registrations of one service, only one ever runs.
package main

import (
	"log"
	"os"
	"sync"

	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/honest/parts"
)

var hooks = struct{ quit func(int) }{os.Exit}

func afterAnExit(r *service.Registry) {
	if len(os.Args) > 1 {
		service.Add(r, &parts.Fuel{Litres: 1})
		hooks.quit(0)
	}
	service.Add(r, &parts.Fuel{})
}

type flip struct{ on *bool }

func (f flip) Error() string { *f.on = !*f.on; return "flipped" }

func afterAFlip(r *service.Registry) {
	reserve := os.Getenv("RESERVE") != ""
	notice := flip{&reserve}
	if reserve {
		service.Add(r, &parts.Fuel{Litres: 1})
	}
	log.Print(notice)
	if reserve {
		service.Add(r, &parts.Fuel{})
	}
}

var filled sync.Once

func init() { filled.Do(func() { log.Print("the tank is full") }) }

func afterASpentOnce(r *service.Registry) {
	service.Add(r, &parts.Fuel{})
	filled.Do(func() { service.Add(r, &parts.Fuel{Litres: 1}) })
}

func main() {
	afterAFlip(new(service.Registry))
	afterASpentOnce(new(service.Registry))
	afterAnExit(new(service.Registry))
}
