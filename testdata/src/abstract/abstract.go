// Package abstract holds marked types of which no one value can be built, and near misses.
package abstract

import "github.com/vixvet/vixvet/runtime/frame"

//vixen:gamesystem
type Clerk interface{ frame.System } // want `VXS0406: Clerk is marked as a system but is abstract, an interface`

func NewClerk() Clerk { return nil }

//vixen:gamesystem
type Renamed frame.System // want `VXS0406: Renamed .* abstract`

//vixen:gamesystem
type Empty any // want `VXS0406: Empty .* abstract`

//vixen:gamesystem
type Mover[T any] struct{} // want `VXS0406: Mover is marked as a system but is generic`

func NewMover() *Mover[int]               { return nil }
func (*Mover[T]) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Pair[A, B any] struct{} // want `VXS0406: Pair .* generic`

//vixen:gamesystem
type IntMover struct{ Mover[int] }

func NewIntMover() *IntMover { return nil }

//vixen:gamesystem
type Defined Pair[int, string]

func NewDefined() *Defined               { return nil }
func (*Defined) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Wrapped struct{ Clerk }

func NewWrapped() *Wrapped { return nil }

type (
	Unmarked         interface{ frame.System }
	Unmarked2[T any] struct{}
)
