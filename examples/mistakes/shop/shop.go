// Package shop has systems that are declared, but wired or ordered wrongly.
package shop

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

type Price int

type Till interface{ Take(Price) }

type Drawer struct{ cash Price }

func (d *Drawer) Take(p Price) { d.cash += p }

//vixen:gamesystem
type Sell struct {
	till Till
}

func NewSell(till Till) *Sell { return &Sell{till: till} }

func (s *Sell) Update(frame.Tick) error {
	s.till.Take(1)
	return nil
}

//vixen:gamesystem
type Sweep struct {
	_ frame.InLateUpdate
}

func NewSweep() *Sweep { return &Sweep{} }

func (*Sweep) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Count struct {
	_ frame.After[Sweep] // VXS0908
}

func NewCount() *Count { return &Count{} }

func (*Count) Update(frame.Tick) error { return nil }

// Install does what the host is about to do.
func Install(app *host.App) error { return app.Loop.AddDeclared(app.Services).Err() }

// Preview makes a loop of its own, which is fine, but never learns what is missing from it.
func Preview(services service.Provider) *frame.Loop {
	loop := frame.NewLoop()
	loop.AddDeclared(services) // VXS0903
	return loop
}
