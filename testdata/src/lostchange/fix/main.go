package main

import (
	"fmt"

	"github.com/vixvet/vixvet/runtime/frame"
)

//vixen:gamesystem
type ByValue struct{ n int }

func NewByValue() ByValue { return ByValue{} }

func (b ByValue) Update(frame.Tick) error { b.n++; return nil } // want `VXS0916: ByValue`

type Literal struct {
	_    frame.After[ByValue]
	n, m int
}

func (l Literal) Update(frame.Tick) error { l.n++; return nil } // want `VXS0916: Literal.Update`
func (l Literal) Draw(frame.Tick) error   { l.m++; return nil } // want `VXS0916: Literal.Draw`

type Listed struct{ n int }

func (l Listed) Update(frame.Tick) error { l.n++; return nil } // want `VXS0916: Listed`

type Variable struct{ n int }

func (v Variable) Update(frame.Tick) error { v.n++; return nil } // want `VXS0916: Variable`

// The rest have no fix: it would not compile, or would do something else.

type Returned struct{ n int }

func returned() Returned { return Returned{} }

func (r Returned) Update(frame.Tick) error { r.n++; return nil } // want `VXS0916: Returned`

type Embedded struct{ n int }

type outer struct{ Embedded }

func (e Embedded) Update(frame.Tick) error { e.n++; return nil } // want `VXS0916: Embedded`

type Asserted struct{ n int }

var _ frame.System = Asserted{}

func (a Asserted) Update(frame.Tick) error { a.n++; return nil } // want `VXS0916: Asserted`

type Switched struct{ n int }

func (s Switched) Update(frame.Tick) error { s.n++; return nil } // want `VXS0916: Switched`

type Argument struct{ n int }

func add[T frame.System](loop *frame.Loop) { loop.Add(*new(T)) }

func (a Argument) Update(frame.Tick) error { a.n++; return nil } // want `VXS0916: Argument`

type Elsewhere struct{ n int }

func (e Elsewhere) Update(frame.Tick) error { e.n++; return nil } // want `VXS0916: Elsewhere`

type Scales struct{ n, speed int }

func (s Scales) Update(frame.Tick) error {
	s.n++ // want `VXS0916: Scales`
	s.speed *= 2
	fmt.Println(s.speed)
	return nil
}

func wire(loop *frame.Loop, s frame.System) {
	var v Variable
	loop.Add(Literal{}, &v, returned(), outer{})
	loop.Add([]frame.System{Listed{}}...)
	add[Argument](loop)
	switch s.(type) {
	case Switched:
	}
}

func main() {}
