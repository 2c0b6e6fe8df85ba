// Package shop declares the systems that its neighbours add.
package shop

import "github.com/vixvet/vixvet/runtime/frame"

//vixen:gamesystem
type Restock struct{}

func NewRestock() *Restock               { return &Restock{} }
func (*Restock) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Sell struct{}

func NewSell() (Sell, error)         { return Sell{}, nil }
func (Sell) Update(frame.Tick) error { return nil }

type Plain struct{}

func (*Plain) Update(frame.Tick) error { return nil }

func System() frame.System     { return NewRestock() }
func All() []frame.System      { return []frame.System{&Plain{}, NewRestock()} }
func Install(loop *frame.Loop) { loop.Add(&Plain{}, NewRestock()) }

var Default frame.System = NewRestock()
