package neverset

import (
	"fmt"
	"log/slog"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/neverset/inject"
)

type action func()

func (a *action) bind() { *a = func() {} }

type Set struct {
	Exported                                   *Forest
	keyed, assigned, paired, ranged, addressed *Forest
	tagged                                     *Forest `inject:""`
	bound                                      action
	inner                                      struct{ nested *Forest }
}

func NewSet(f *Forest, lookUp func(**Forest), open func() (*Forest, error)) *Set {
	s := &Set{keyed: f}
	(s.assigned) = f
	s.paired, _ = open()
	for _, s.ranged = range []*Forest{f} {
	}
	lookUp(&s.addressed)
	s.bound.bind()
	s.inner.nested = f
	return s
}

func (s *Set) Update(frame.Tick) error {
	fmt.Println(*s.Exported, *s.keyed, *s.assigned, *s.paired, *s.ranged, *s.addressed, *s.tagged, *s.inner.nested)
	s.bound()
	return nil
}

type Positional struct{ first *Forest }

var _ = []*Positional{{&Forest{}}}

func (p *Positional) Update(frame.Tick) error { p.first.Trees++; return nil }

type (
	Converted struct{ converted *Forest }
	options   struct{ converted *Forest }
)

func NewConverted(f *Forest) *Converted { return (*Converted)(&options{converted: f}) }

func (c *Converted) Update(frame.Tick) error { c.converted.Trees++; return nil }

type Assigned struct{ unnamed *Forest }

func NewAssigned(f *Forest) Assigned { return struct{ unnamed *Forest }{f} }

func (a Assigned) Update(frame.Tick) error { a.unnamed.Trees++; return nil }

type base struct{ promoted *Forest }

type Promoted struct{ base }

func (p *Promoted) Bind(f *Forest) { p.promoted = f }

func (p *Promoted) Update(frame.Tick) error { p.promoted.Trees++; return nil }

type Box[T any] struct{ content *T }

var _ = Box[int]{content: new(int)}

func (b Box[T]) Update(frame.Tick) error { fmt.Println(*b.content); return nil }

type Injected struct{ injected *Forest }

func NewInjected() *Injected {
	s := &Injected{}
	inject.Fill(s)
	return s
}

func (i *Injected) Update(frame.Tick) error { i.injected.Trees++; return nil }

type forTests struct{ forest *Forest }

func (f *forTests) Update(frame.Tick) error { f.forest.Trees++; return nil }

// Optional's fields are all nil, and it runs.
type Optional struct {
	guarded, short, safe, later, looped, length, boxed, replaced, returned *Forest

	rows   *[3]int
	log    *slog.Logger
	counts map[int]int
	hook   func()
}

func (o *Optional) Update(t frame.Tick) error {
	if o.guarded != nil {
		o.guarded.Trees++
	}
	fmt.Println(o.short != nil && o.short.Trees > 0, o.safe.Size(), o.safe.Grow, o.counts[1], o.hook == nil, o.log.With)
	_ = func() { o.later.Trees++ }
	for range o.counts {
		o.looped.Trees++
	}
	for range o.length.Rows {
		fmt.Println(len(o.length.Rows), len(o.rows))
	}
	for range o.rows {
	}
	describe(o.boxed)
	f := o.replaced
	if f == nil {
		f = &Forest{}
	}
	f.Trees++
	if t.Frame < 1e9 {
		return nil
	}
	o.returned.Trees++
	return nil
}

func describe(f interface{ Size() int }) { fmt.Println(f.Size()) }

type Paused struct{ awaited *Forest }

func (p *Paused) ShouldRun(frame.Tick) bool { return p.awaited != nil }
func (p *Paused) Update(frame.Tick) error   { p.awaited.Trees++; return nil }

type Recovers struct{ risky *Forest }

func (r *Recovers) Update(frame.Tick) error {
	defer func() { _ = recover() }()
	r.risky.Trees++
	return nil
}

type NoSystem struct{ forest *Forest }

func (n *NoSystem) Update() { n.forest.Trees++ }
