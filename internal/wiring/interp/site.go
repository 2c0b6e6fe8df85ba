package interp

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A site sums up the runs of one call in the source.
type site struct {
	times   int
	from    *Call
	several bool // from more than one call of its function
	events  int  // the most calls of the runtime that one run made
	keeps   bool // some run returned a pointer to what it had not made
	touches bool // some run changed what it had not made, other than through the runtime
}

// Once reports whether c is the only call that its source makes in the trace.
func (t *Trace) Once(c *Call) bool { return t.sites[c.Node].times == 1 }

// Shared reports whether the source of c is reached by more than one call of its function.
func (t *Trace) Shared(c *Call) bool { return t.sites[c.Node] != nil && t.sites[c.Node].several }

// Effects returns how many things the call n does to the wiring, and whether that is all that it does.
func (t *Trace) Effects(n *ir.Node) (events int, only bool) {
	s := t.sites[n]
	if s == nil {
		return 0, false
	}
	return s.events, !s.touches
}

// Fresh reports whether the call n always returns something that it has made, and that nothing else has.
func (t *Trace) Fresh(n *ir.Node) bool {
	return t.sites[n] != nil && !t.sites[n].keeps && !t.sites[n].touches
}

// perform runs do as the given call.
func (m *machine) perform(call *Call, do func() value) value {
	if m.pc == cond.False {
		return zero{}
	}
	s := m.sites[call.Node]
	if s == nil {
		s = &site{from: call.Parent}
		m.sites[call.Node] = s
	}
	m.checkWork()
	s.times++
	s.several = s.several || !sameWay(s.from, call.Parent)

	outer, path, oldest, cells, events := m.call, m.path, m.oldest, m.cells, m.events
	m.at(call.Node)
	in, node := m.in, m.node
	m.call, m.path, m.oldest = call, mix(path, maphash.Comparable(m.seed, call.Node)), math.MaxInt
	result := do()
	s.events, s.touches = max(s.events, m.events-events), s.touches || m.oldest <= cells
	s.keeps = s.keeps || refersBack(result, cells)
	m.call, m.path, m.oldest, m.in, m.node = outer, path, min(oldest, m.oldest), in, node
	return result
}

// refersBack reports whether v may be a pointer to one of the first so many cells.
func refersBack(v value, cells int) bool {
	switch v := v.(type) {
	case pointer:
		return v.to.id <= cells
	case *tuple:
		return len(v.of) > 0 && refersBack(v.of[0], cells)
	case *box:
		return refersBack(v.value, cells)
	case *choice:
		return slices.ContainsFunc(v.of, func(alt alternative) bool { return refersBack(alt.value, cells) })
	}
	return isA[*unknown](v)
}

func sameWay(a, b *Call) bool {
	for a != b && a != nil && b != nil && a.Node == b.Node {
		a, b = a.Parent, b.Parent
	}
	return a == b
}
