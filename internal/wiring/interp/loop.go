package interp

import (
	"cmp"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// maxDepth is how many loops may be under way before the innermost are cut short.
const maxDepth = 3

// loopStats counts what one loop of the source has cost.
type loopStats struct {
	exhausted int // how often it has run out of budget
	nested    int // how often it has been an open loop within another
	branched  int // how many of its rounds have made a decision
	cost      int // the steps that it has taken as such
}

func (m *machine) statsOf(n *ir.Node) *loopStats {
	if m.bounds[n] == nil {
		m.bounds[n] = new(loopStats)
	}
	return m.bounds[n]
}

// A budget says how long a loop is run round by round. Filling a map costs no more than a few rounds.
type budget struct {
	*machine
	stats       *loopStats
	start, busy int // the steps when the loop began, and when it last called the runtime
	events      int
	extra       int
	framed      int
}

// newBudget begins a loop, which may take so many steps more than others.
func (m *machine) newBudget(n *ir.Node, extra int) *budget {
	m.looping++
	return &budget{machine: m, stats: m.statsOf(n), start: m.steps, busy: m.steps, events: m.events, extra: extra, framed: m.framed}
}

func (b *budget) end() { b.looping-- }

// spent reports whether the loop lies so deep among others, and has been so costly,
// that it gets no round of its own: even two rounds for each loop would be exponential.
func (b *budget) spent() bool { return b.isCoarse() || b.looping > maxDepth && b.stats.tooCostly() }

func (s *loopStats) tooCostly() bool {
	return s.exhausted+s.nested > maxNested || s.cost > maxLoopSteps/10
}

// lasts reports whether the loop may have another round of its own. Each time that one may not, budgets shrink.
func (b *budget) lasts() bool {
	if b.events != b.machine.events {
		b.events, b.busy = b.machine.events, b.steps
	}
	const maxHalvings = 6
	switch {
	case b.steps-b.start >= maxLoopSteps>>min(2*b.overruns, maxHalvings)+b.extra:
		b.overruns++
	case b.steps-b.busy < maxIdleSteps>>min(b.stats.exhausted, maxHalvings)+b.extra:
		return true
	}
	b.stats.exhausted++
	return false
}

// round runs one round of a loop, which its events can be told by.
func (m *machine) round(i int, f func()) {
	path := m.path
	if i > 0 {
		m.path = mix(path, uint64(i))
	}
	f()
	m.path = path
}

// unroll runs a loop round by round for as long as that is decided and cheap, and then as an open loop.
// test evaluates its condition for a round, whose number is -1 once it is open.
func (m *machine) unroll(n *ir.Node, test func(i int) cond.Cond, body func()) {
	left, b, endless := cond.False, m.newBudget(n, 0), isEndless(n)
	defer b.end()
	enter := func(c cond.Cond) {
		left, m.pc = m.or(left, m.and(m.pc, c.Not())), m.and(m.pc, c)
		body()
	}
	for i := 0; m.pc != cond.False && !b.spent(); i++ {
		start, decisions := m.pc, len(m.causes)
		m.at(n)
		c := test(i)
		open := len(m.causes) > decisions
		if endless || open {
			enter(c) // it stands for other rounds too
		} else {
			m.round(i, func() { enter(c) })
		}
		if len(m.causes) > decisions {
			b.stats.branched++
		}
		if open || endless && (m.pc != start || i > 0 && b.events != m.events) || m.framed != b.framed && i > 0 || !b.lasts() ||
			len(m.causes) > decisions && b.stats.branched > maxRounds {
			break
		}
	}
	m.repeat(n, func() { m.at(n); enter(test(-1)) })
	m.pc = m.or(left, m.pc)
}

// isEndless matches a loop without a condition.
func isEndless(n *ir.Node) bool {
	return n.Op == ir.For && n.Args[0].Op == ir.Not && n.Args[0].Args[0].Op == ir.Zero
}

func (m *machine) forLoop(n *ir.Node) {
	if m.pc == cond.False {
		m.exec(n.Args[1]) // a goto may lead into it
	}
	m.unroll(n, func(i int) cond.Cond {
		if i != 0 {
			m.exec(n.Args[2])
		}
		return m.test(m.eval(n.Args[0]))
	}, func() { m.exec(n.Args[1]) })
}

func (m *machine) countLoop(n *ir.Node) {
	limit := m.eval(n.Args[0])
	m.unroll(n, func(i int) cond.Cond {
		if i < 0 {
			m.assign(n.Args[1], m.unknown(timing, "it is the number of a round of this loop"))
			return m.another()
		}
		m.assign(n.Args[1], integer(i))
		return m.test(m.compute(integer(i), token.LSS, limit, types.Int))
	}, func() { m.exec(n.Args[2]) })
}

// another decides whether an open loop has another round.
func (m *machine) another() cond.Cond { return m.decide(m.because(input, "")) }

// repeat stands for any number of rounds, each of which takes the paths that leave
// the loop out of the path condition. Before each, the variables that rounds change
// get any of the values that they have had at the start of one. When a round adds
// none, no later round can differ, and the path that goes on for ever is dropped.
func (m *machine) repeat(n *ir.Node, round func()) {
	if m.pc == cond.False {
		return
	}
	if m.widens(n) && m.widen(n, round) {
		return
	}
	stats := m.statsOf(n)
	if start := m.steps + m.space.Size(); m.repeating > 1 {
		stats.nested++
		defer func() { stats.cost += m.steps + m.space.Size() - start }()
	}
	m.repeating++
	gen, frame, open := m.generation, m.frame, m.frame.open
	frame.open = cmp.Or(open, m.pc)
	defer func() { m.repeating, m.generation, frame.open = m.repeating-1, gen, open }()
	if stats.nested > maxNested || m.looping > maxDepth && stats.tooCostly() {
		m.skim(n, round)
		return
	}

	var cells []*cell
	sets, nested := map[*cell]*valueSet{}, map[*cell]int{}
	for i := 0; ; i++ {
		mark, older, gains, events := len(m.journal), m.cells, m.gains, m.events
		m.checkWork()
		m.generation = new(generation)
		if round(); m.pc == cond.False {
			return
		}
		m.at(n)
		more := gains != m.gains || i == 0 && events != m.events
		d := &detacher{machine: m, after: older}
		written := slices.DeleteFunc(m.written(mark, older), func(c *cell) bool {
			// A pointer that is not known may be a new one in each round. If it is not, the next round shows that.
			young := c.root().found > older
			more = more || young && i == 0
			return young
		})
		values := mapped(written, func(c *cell) value { return m.read(c, m.pc) })
		for _, v := range values {
			for _, alt := range alternatives(v) {
				d.add(alt.value, m.and(m.pc, alt.when))
			}
		}
		d.detach(m.pc)
		for j, c := range written {
			if sets[c] == nil {
				sets[c], cells = new(valueSet), append(cells, c)
			}
			if wraps(values[j], sets[c].values, older) {
				nested[c]++
			}
			if nested[c] > maxWrapped {
				why := m.because(lost, "each round of this loop wraps the value of the one before")
				if values[j] = m.forget(values[j], why); !sets[c].open {
					m.forget(&tuple{of: sets[c].values}, why)
					sets[c] = new(valueSet)
				}
			}
			more = m.gather(sets[c], values[j]) || more
		}
		if more && i >= maxRounds {
			m.blind(m.because(lost, "what this loop does keeps changing"))
		}
		if !more || i >= maxRounds {
			m.end()
			return
		}
		for _, c := range cells {
			m.overwrite(c, m.fresh(sets[c], m.because(timing, "it depends on how many rounds this loop has run")))
		}
	}
}

// maxWrapped is how many rounds of an open loop may wrap a variable's value, as in head = &link{next: head}.
const maxWrapped = 2

// wraps reports whether v is new, and has one of some earlier values in it: as a
// part of a string, or by way of cells that are younger than the given one.
func wraps(v value, earlier []value, older int) bool {
	found, seen := false, map[*cell]bool{}
	var visit func(v value, inside bool)
	var visitCell func(c *cell)
	visit = func(v value, inside bool) {
		switch v.(type) {
		case pointer, *closure, *box, *list:
			found = found || inside && slices.Contains(earlier, v)
			inside = true
		}
		if !found {
			parts(v, func(part value) { visit(part, inside) }, visitCell)
		}
	}
	visitCell = func(c *cell) {
		if c.id > older && !seen[c] {
			seen[c] = true
			for _, w := range c.writes {
				visit(w.value, true)
			}
			for _, f := range c.fields {
				visitCell(f)
			}
		}
	}
	for _, alt := range alternatives(v) {
		if len(earlier) == 0 || slices.Contains(earlier, alt.value) {
			continue
		}
		if t, ok := alt.value.(text); ok {
			found = found || slices.ContainsFunc(earlier, func(v value) bool {
				old, ok := v.(text)
				return ok && old.s != "" && strings.Contains(t.s, old.s)
			})
		}
		visit(alt.value, false)
	}
	return found
}

// overwrite gives c itself another value, and leaves its fields alone.
func (m *machine) overwrite(c *cell, v value) {
	m.put(c, write{when: m.pc, value: v, run: m.running})
	m.journal = append(m.journal, c)
	c.version++
}

// skim stands for the rounds of a loop by one, around which all that it assigns is unknown.
func (m *machine) skim(n *ir.Node, round func()) {
	why := m.because(lost, "this loop is nested too deeply")
	for _, c := range m.assignedIn(n) {
		m.store(c, m.forget(m.load(c), why))
	}
	start, mark, older, events := m.pc, len(m.journal), m.cells, m.events
	round()
	m.end()
	m.pc = start
	for _, c := range m.written(mark, older) {
		m.store(c, m.forget(m.load(c), why))
	}
	if m.pc = cond.False; events != m.events {
		m.blind(why)
	}
}

// anyNumber runs f any number of times.
func (m *machine) anyNumber(n *ir.Node, f func()) {
	left := cond.False
	m.repeat(n, func() {
		c := m.another()
		left, m.pc = m.or(left, m.and(m.pc, c.Not())), m.and(m.pc, c)
		f()
	})
	m.pc = m.or(left, m.pc)
}
