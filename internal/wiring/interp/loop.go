package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/ir"
)

func (m *machine) forLoop(cond, body *ir.Node) {
	start, budget := m.guard, m.newBudget()
	test := func() value {
		if cond.Op == ir.Blank {
			return truth(true)
		}
		return m.eval(cond)
	}
	// Two rounds of an endless loop show what it repeats.
	for i := 0; m.guard != nil && start.Implies(m.guard) && budget.lasts() && (cond.Op != ir.Blank || i < 2); i++ {
		yes, known := decided(test())
		if !known {
			break
		}
		if !yes {
			return
		}
		m.exec(body)
	}
	m.repeat(func() {
		if yes, known := decided(test()); yes || !known {
			m.exec(body)
		}
	})
}

func (m *machine) rangeLoop(n *ir.Node) {
	over, budget := m.eval(n.Kids[0]), m.newBudget()
	round := func(k, v value) {
		m.assign(n.Kids[1], k)
		m.assign(n.Kids[2], v)
		m.exec(n.Kids[3])
	}
	unknownRounds := func() { m.repeat(func() { round(new(unknown), new(unknown)) }) }

	if count, ok := over.(scalar); ok {
		for i := 0; m.guard != nil && (float64(i) < count.number || count.soft); i++ {
			if count.soft || !budget.lasts() {
				unknownRounds()
				return
			}
			round(scalar{number: float64(i)}, zero{})
		}
		return
	}
	if seq, ok := over.(*closure); ok && !leaves(n.Kids[3]) {
		m.invoke(seq, &yield{m.frame, m.call, round})
		return
	}
	if slices.ContainsFunc(alternatives(over), func(v value) bool { _, ok := v.(*closure); return ok }) {
		over = m.escape(over)
	}

	l := m.asList(over)
	unordered := m.unordered
	defer func() { m.unordered = unordered }()
	if l.header != nil || slices.ContainsFunc(l.items, func(it item) bool { return it.unordered }) {
		m.unordered = true
		if leaves(n.Kids[3]) {
			// Which entries it gets to is a matter of chance.
			m.escape(l)
		}
	}
	exact := l.exact()
	for i := 0; i < len(l.items) && m.guard != nil; i++ {
		it := l.items[i]
		key := it.key
		if key == nil && i <= exact && !it.unordered {
			key = scalar{number: float64(i)}
		} else if key == nil {
			key = new(unknown)
		}
		switch {
		case !budget.lasts():
			m.escape(l)
			unknownRounds()
			return
		case it.many:
			unknownRounds()
		case it.maybe:
			m.perhaps(func() { round(key, m.load(it.cell)) })
		default:
			round(key, m.load(it.cell))
		}
	}
}

// A yield is the body of a loop over a function, as that function gets it.
type yield struct {
	frame *activation
	outer *Call
	round func(k, v value)
}

func (y *yield) call(m *machine, args []value) value {
	frame, call := m.frame, m.call
	m.frame, m.call = y.frame, y.outer
	args = append([]value{new(unknown), new(unknown)}, args...)
	y.round(args[len(args)-2], args[len(args)-1])
	m.frame, m.call = frame, call
	return truth(true)
}

func (y *yield) escape(m *machine) { m.repeat(func() { y.call(m, nil) }) }

// leaves reports whether a loop's body may end the loop, other than by an error exit.
func leaves(body *ir.Node) bool {
	inner := map[int]bool{}
	for n := range body.All() {
		inner[n.N] = inner[n.N] || n.Op == ir.Label
		if n.Op == ir.Jump && !inner[n.N] || n.Op == ir.Goto || n.Op == ir.Return && n.N == 0 {
			return true
		}
	}
	return false
}

// A budget says how long a loop is run round by round. Filling a terrain must
// not use up the steps that the wiring after it needs.
type budget struct {
	*machine
	start, busy int // the steps when the loop began, and when it last called the runtime
	events      int
}

func (m *machine) newBudget() *budget { return &budget{m, m.steps, m.steps, m.progress} }

func (b *budget) lasts() bool {
	if b.events != b.progress {
		b.events, b.busy = b.progress, b.steps
	}
	return b.steps-b.busy < maxIdleSteps && b.steps-b.start < maxLoopSteps
}

// repeat runs a round any number of times. The first run is a true first
// round. Then what it changed becomes unknown, and it is run again, until that
// changes nothing more.
func (m *machine) repeat(round func()) {
	older := m.cells
	widths := map[*cell]int{}
	m.looping++
	for again := true; again && m.guard != nil; {
		again = false
		mark, built := len(m.touched), len(m.trace.Compositions)
		m.perhaps(round)
		done := map[*cell]bool{}
		for _, c := range slices.Clone(m.touched[mark:]) {
			if width, seen := widths[c]; c.id <= older && m.guard != nil && !done[c] {
				done[c] = true
				for _, composition := range m.trace.Compositions[built:] {
					// A Use in one round comes before the Build of the next.
					composition.Open = composition.Open || role(composition.config) == c.role
				}
				widths[c] = m.widen(c)
				again = again || !seen || widths[c] != width
			}
		}
	}
	if m.looping--; m.looping == 0 {
		m.touched = m.touched[:0]
	}
}

// widen makes c stand for whatever more rounds may leave in it. It returns how
// many elements are still certain if c holds a list, or else -1.
func (m *machine) widen(c *cell) int {
	v := m.load(c)
	if _, several := v.(*choice); !several {
		return -1
	}
	if !slices.ContainsFunc(alternatives(v), func(v value) bool { _, ok := v.(*list); return ok }) {
		m.forget(c)
		return -1
	}
	l := m.asList(v)
	l.items = append(slices.DeleteFunc(l.items, func(it item) bool {
		return it.many || it.maybe && isData(m.load(it.cell))
	}), m.others())
	m.store(c, l)
	return l.exact()
}
