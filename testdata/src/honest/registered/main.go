// The service is registered by code that main does not call itself.
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/honest/parts"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Deliver func(*parts.Fuel)

//vixen:system
type Pump struct{ kit.Idle }

func NewPump(deliver Deliver) *Pump {
	defer deliver(&parts.Fuel{})
	return &Pump{}
}

func byAConstructor(r *service.Registry) {
	service.Add[Deliver](r, func(f *parts.Fuel) { service.Add(r, f) })
	fmt.Println(frame.NewLoop().Load(r, frame.Of[Pump](), frame.Of[parts.Engine]()).Err())
}

func byAFlag(r *service.Registry) {
	flags := flag.NewFlagSet("car", flag.ContinueOnError)
	flags.BoolFunc("full", "", func(string) error { service.Add(r, &parts.Fuel{}); return nil })
	_ = flags.Parse([]string{"-full"})
	parts.Drive(r)
}

var garage = new(service.Registry)

type grade int

func (*grade) UnmarshalJSON([]byte) error { service.Add(garage, &parts.Fuel{}); return nil }

type nozzle struct{ into *service.Registry }

func (n nozzle) Write(p []byte) (int, error) { service.Add(n.into, &parts.Fuel{}); return len(p), nil }

func main() {
	byAConstructor(new(service.Registry))
	byAFlag(new(service.Registry))

	_ = json.Unmarshal([]byte("95"), new(grade))
	parts.Drive(garage)

	r := new(service.Registry)
	log.New(nozzle{r}, "", 0).Print("glug")
	parts.Drive(r)
}
