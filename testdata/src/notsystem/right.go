package notsystem

import "github.com/vixvet/vixvet/runtime/frame"

type base struct{}

func (*base) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Promoted struct{ base }

func NewPromoted() *Promoted { return nil }

//vixen:gamesystem
type ThroughInterface struct{ frame.System }

func NewThroughInterface() ThroughInterface { return ThroughInterface{} }

//vixen:gamesystem
type Shallowest struct {
	base
	Promoted
}

func NewShallowest() *Shallowest { return nil }

//vixen:gamesystem
type Value struct{}

func NewValue() Value { return Value{} }

func (*Value) Update(frame.Tick) error { return nil }

type (
	step    = frame.Tick
	failure = error
	self    = Aliased
)

//vixen:gamesystem
type Aliased struct{}

func NewAliased() (*self, failure) { return nil, nil }

func (*self) Update(_ step) (err failure) { return nil }

//vixen:gamesystem
type Hook func()

func NewHook() Hook { return func() {} }

func (Hook) Update(frame.Tick) error { return nil }

// Unmarked is nobody's business.
type Unmarked struct{}

func (Unmarked) Update() {}
