// Package stuck holds systems for which no working constructor can be written, so none is.
package stuck

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/constructors/parts"
)

type system struct{}

func (system) Update(frame.Tick) error { return nil }

type Account struct{ Gold int }

//vixen:gamesystem
type TwoOfAType struct { // want `VXS0405: TwoOfAType`
	system
	from, to *Account
}

func (t *TwoOfAType) pay() { t.to.Gold = t.from.Gold }

//vixen:gamesystem
type Queue struct { // want `VXS0405: Queue`
	system
	jobs chan int
}

func (q *Queue) push() { q.jobs <- 1 }

//vixen:gamesystem
type Layers struct { // want `VXS0405: Layers`
	system
	layers [2]map[int]int
}

func (l *Layers) put() { l.layers[0][1]++ }

//vixen:gamesystem
type Row struct { // want `VXS0405: Row`
	system
	cells []int
}

func (r *Row) put() { r.cells[0]++ }

//vixen:gamesystem
type Counter struct { // want `VXS0405: Counter`
	system
	n *int
}

func (c *Counter) count() { *c.n++ }

//vixen:gamesystem
type Closed struct { // want `VXS0405: Closed`
	system
	parts.Closed
}

//vixen:gamesystem
type Sized struct { // want `VXS0405: Sized`
	system
	parts.Sized
}

//vixen:gamesystem
type Unexported struct { // want `VXS0405: Unexported`
	system
	parts.Unexported
}

//vixen:gamesystem
type Internal struct { // want `VXS0405: Internal`
	system
	parts.Internal
}

//vixen:gamesystem
type Step func() // want `VXS0405: Step`

func (s Step) Update(frame.Tick) error { s(); return nil }

//vixen:gamesystem
type Elsewhere struct{} // want `VXS0404: Elsewhere`

func (*Elsewhere) Advance(frame.Tick) {}
