// Package parts serves the programs beside it. Each of those is right, in a way
// that is easy to take for a mistake, and has no finding.
package parts

import (
	"fmt"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Fuel struct{ Litres int }

//vixen:system
type Engine struct{ kit.Idle }

func NewEngine(*Fuel) *Engine { return &Engine{} }

//vixen:system
type Horn struct{ kit.Idle }

func NewHorn() *Horn { return &Horn{} }

// Drive needs Fuel in r.
func Drive(r *service.Registry) {
	fmt.Println(frame.NewLoop().Load(r, frame.Of[Engine]()).Err())
}
