package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A Sighting is something that a rule has seen in a trace.
type Sighting[T any] struct {
	Event          // where
	Other   *Call  // the other call that it takes, if it takes two
	Subject string // tells apart several at the same calls
	Detail  T

	// Set by [Find].
	Trace *Trace
	Site  *Call // the call of the package that is to blame; nil if it has none
}

// Home describes the package in which sightings are to be reported.
type Home interface {
	// Owns reports whether c stands in the package's source.
	Owns(c *Call) bool
	// CalledOnce reports whether a function of the package has just one caller.
	CalledOnce(symbol.Name) bool
}

// Find applies look to traces, and returns each sighting once, with the call to
// blame for it.
//
// A helper is seen from all its callers, in all packages. A sighting belongs to
// the innermost function whose own trace has it too, since there it holds
// whatever the arguments are. If that is in another package, it is left to that.
func Find[T any](t *Tracer, home Home, traces []*Trace, look func(*Trace) []Sighting[T]) []Sighting[T] {
	type identity struct {
		at, other *ir.Node
		subject   string
	}
	identify := func(s Sighting[T]) identity {
		id := identity{at: s.Node, subject: s.Subject}
		if s.Other != nil {
			id.other = s.Other.Node
		}
		return id
	}
	looked := map[*Trace]map[identity][]Sighting[T]{}
	alone := func(fn *ir.Func, id identity) []Sighting[T] {
		trace := t.Trace(fn)
		if looked[trace] == nil {
			looked[trace] = map[identity][]Sighting[T]{}
			for _, s := range look(trace) {
				s.Trace = trace
				looked[trace][identify(s)] = append(looked[trace][identify(s)], s)
			}
		}
		return looked[trace][id]
	}
	innermost := func(s Sighting[T]) []Sighting[T] {
		for c := s.Call; c != nil; c = c.Parent {
			if c.In == s.Trace.Entry {
				continue
			}
			if same := alone(c.In, identify(s)); same != nil && c.In.Name.Package() == s.Trace.Entry.Name.Package() {
				return same
			} else if same != nil {
				return nil
			}
		}
		return []Sighting[T]{s}
	}

	var found []Sighting[T]
	seen := map[identity]bool{}
	for _, trace := range traces {
		for _, s := range look(trace) {
			if s.Call == nil {
				continue // a method of the runtime, handed on as a function value
			}
			s.Trace = trace
			for _, s := range innermost(s) {
				id := identify(s)
				if s.Site = s.Trace.Blame(home, s.Call); s.Site != nil {
					id = identity{at: s.Site.Node, subject: s.Subject}
				}
				if !seen[id] {
					seen[id] = true
					found = append(found, s)
				}
			}
		}
	}
	return found
}

// Blame returns the innermost call of home on the way to c that leads there
// whenever it runs: it goes on into a helper only if nothing else calls that.
func (t *Trace) Blame(home Home, c *Call) *Call {
	var site *Call
	shared := false // the way leads through a helper that others call too, from which only a callback comes back
	for _, c := range slices.DeleteFunc(c.Stack(), func(c *Call) bool { return !home.Owns(c) }) {
		switch {
		case site == nil:
			site = c
		case c.In == site.In && c.InLiteral, !shared && (c.In == site.In || home.CalledOnce(c.In.Name)):
			if t.runs[c.Node].several {
				return site
			}
			site, shared = c, false
		default:
			shared = true
		}
	}
	return site
}
