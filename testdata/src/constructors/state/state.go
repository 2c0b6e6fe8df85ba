// Package state holds systems whose written constructors must make their state.
package state

import (
	"net/url"
	"sync"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/constructors/parts"
)

type (
	Herd   struct{ Names []string }
	Counts map[string]int
	Prices map[string]int
	Scores map[string]int
	Point  struct{ X, Y int }

	Set[T comparable] struct{ has map[T]bool }

	ledger struct {
		herd  *Herd
		lines map[string]int
	}
	books struct {
		mu    sync.Mutex
		inner struct{ open map[int]bool }
	}
)

func (c Counts) Add(name string) { c[name]++ }
func (s *Set[T]) Add(v T)        { s.has[v] = true }

func register(r *service.Registry) { service.AddValue(r, Scores{}) }

//vixen:gamesystem
type Maps struct { // want `VXS0405: Maps`
	plain  map[string][]int
	named  Counts
	called Counts
	query  url.Values
	prices Prices // only read, so someone else fills it
	scores Scores // registered above
	lazy   map[string]int
}

func (m *Maps) Update(frame.Tick) error {
	m.plain["a"] = nil
	m.named["a"] += m.prices["a"]
	m.called.Add("a")
	m.query.Set("a", "b")
	m.scores["a"]++
	if m.lazy == nil {
		m.lazy = map[string]int{"loaded": 1}
	}
	return nil
}

type tally struct{ hits map[string]int }

func (t tally) hit(name string) int { return bump(t.hits, name) }
func (p Prices) Of(name string) int { return p[name] }

func bump(counts map[string]int, name string) int {
	counts[name]++
	return counts[name]
}

//vixen:gamesystem
type Lent struct { // want `VXS0405: Lent`
	tally  tally
	counts Counts
	prices Prices // the method only reads it
}

func (l *Lent) Update(frame.Tick) error {
	_ = l.tally.hit("a") + bump(l.counts, "a") + l.prices.Of("a")
	return nil
}

//vixen:gamesystem
type Nested struct { // want `VXS0405: Nested`
	ledger
	books books
	seen  Set[string]
	ready parts.Ready
	at    Point
	look  parts.Options
}

func (n *Nested) Update(frame.Tick) error {
	n.lines["a"]++
	n.books.inner.open[1] = true
	n.seen.Add("a")
	n.ready.Put(1)
	n.at.X++
	n.look.Scale = len(n.herd.Names)
	return nil
}

//vixen:gamesystem
type Imports struct { // want `VXS0405: Imports`
	parts *Herd // the parameter must not hide the package
	parts.Grid
}

func (*Imports) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Channels struct { // want `VXS0405: Channels`
	done   chan struct{}
	events <-chan string
	later  chan int
}

func (c *Channels) Update(frame.Tick) error {
	c.later = make(chan int, 1)
	c.later <- len(<-c.events)
	close(c.done)
	return nil
}

type Level struct{ Depth int }

// To compare a field or to measure it does not show that it may be nil. Nor does an assertion make a system.
//
//vixen:gamesystem
type Recent struct { // want `VXS0405: Recent`
	level *Level
	seen  map[int]bool
}

var _ frame.System = new(Recent)

func (r *Recent) Switch(to *Level) {
	if r.level != to || len(r.seen) > 9 {
		r.level, r.seen = to, map[int]bool{}
	}
}

func (r *Recent) Update(frame.Tick) error {
	r.seen[0] = true
	return nil
}
