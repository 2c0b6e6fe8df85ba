package interp

import (
	"go/token"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// loopStats counts what one loop of the source has cost.
type loopStats struct {
	exhausted int // how often it has run out of budget
	nested    int // how often it has been an open loop within another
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

func (m *machine) newBudget(n *ir.Node, extra int) *budget {
	return &budget{m, m.statsOf(n), m.steps, m.steps, m.events, extra, m.framed}
}

func (b *budget) lasts() bool {
	if b.events != b.machine.events {
		b.events, b.busy = b.machine.events, b.steps
	}
	if b.steps-b.busy < maxIdleSteps>>min(b.stats.exhausted, 6)+b.extra && b.steps-b.start < maxLoopSteps+b.extra {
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
func (m *machine) unroll(n *ir.Node, endless bool, test func(i int) cond.Cond, body func()) {
	left, b := cond.False, m.newBudget(n, 0)
	enter := func(c cond.Cond) {
		left, m.pc = m.or(left, m.and(m.pc, c.Not())), m.and(m.pc, c)
		body()
	}
	for i := 0; m.pc != cond.False; i++ {
		start, decisions := m.pc, len(m.causes)
		m.at(n)
		c := test(i)
		open := len(m.causes) > decisions
		if endless || open || m.framed != b.framed {
			enter(c) // it stands for other rounds too
		} else {
			m.round(i, func() { enter(c) })
		}
		if open || endless && (m.pc != start || i > 0 && b.events != m.events) || m.framed != b.framed && i > 0 || !b.lasts() {
			break
		}
	}
	m.repeat(n, func() { m.at(n); enter(test(-1)) })
	m.pc = left
}

func (m *machine) forLoop(n *ir.Node) {
	endless := n.Args[0].Op == ir.Not && n.Args[0].Args[0].Op == ir.Zero
	m.unroll(n, endless, func(int) cond.Cond { return m.test(m.eval(n.Args[0])) }, func() { m.exec(n.Args[1]) })
}

func (m *machine) countLoop(n *ir.Node) {
	limit := m.eval(n.Args[0])
	m.unroll(n, false, func(i int) cond.Cond {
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
	if m.repeating > 1 {
		m.statsOf(n).nested++
	}
	m.repeating++
	gen := m.generation
	defer func() { m.repeating, m.generation = m.repeating-1, gen }()
	if m.statsOf(n).nested > maxNested {
		m.skim(n, round)
		return
	}

	var cells []*cell
	sets := map[*cell]*valueSet{}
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
		written := m.written(mark, older)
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

// overwrite gives c itself another value, and leaves its fields alone.
func (m *machine) overwrite(c *cell, v value) {
	m.put(c, write{when: m.pc, value: v, run: m.running})
	m.journal = append(m.journal, c)
	c.version++
}

// skim stands for the rounds of a loop by one, around which all that it assigns is unknown.
func (m *machine) skim(n *ir.Node, round func()) {
	why := m.because(lost, "this loop is nested too deeply")
	for n := range n.All() {
		if n.Op != ir.Assign {
			continue
		}
		for _, to := range n.Args[0].Args {
			if c := m.frame.vars[to.Var]; to.Op == ir.Local && c != nil {
				m.store(c, m.forget(m.load(c), why))
			}
		}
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
	m.pc = left
}

func (m *machine) rangeLoop(n *ir.Node) {
	over, frame, call := m.eval(n.Args[0]), m.frame, m.call
	m.at(n)
	body := func(k, v value) {
		m.assign(n.Args[1], k)
		m.assign(n.Args[2], v)
		m.exec(n.Args[3])
	}
	if slices.ContainsFunc(alternatives(over), func(a alternative) bool { _, ok := a.value.(*list); return ok }) {
		over = m.asList(over)
	}
	m.each(over, func(over value) {
		seq, ok := over.(*closure)
		if !ok || seq.code == nil {
			if ok {
				over = m.pick(m.unfollowed(seq, nil, false), 0)
			}
			m.overItems(n, m.asList(over), body)
			return
		}
		round := 0
		yield := &closure{builtin: func(args []value) value {
			inner, innerCall := m.frame, m.call
			m.frame, m.call = frame, call
			args = append([]value{zero{}, zero{}}, args...)
			m.round(round, func() { body(args[len(args)-2], args[len(args)-1]) })
			m.frame, m.call, round = inner, innerCall, round+1
			return truth(cond.True)
		}}
		m.invoke(seq, yield)
	})
}

// overItems runs body for each element of l, with its key or its index.
func (m *machine) overItems(n *ir.Node, l *list, body func(k, v value)) {
	b := m.newBudget(n, 50*len(l.items))
	var shuffle *shuffle
	if len(l.items) > 1 && slices.ContainsFunc(l.items, func(it item) bool { return it.cell.moved }) {
		shuffle = m.newShuffle(n)
		defer shuffle.finish()
	}
	var index value = integer(0)
	for i, it := range l.items {
		key := index
		if l.keys != nil {
			key = l.keys[i]
		} else if it.many || it.cell.moved {
			key = m.unknown(timing, "it is an index in a list whose order or length is not known")
		}
		switch {
		case m.pc == cond.False:
			return
		case !b.lasts():
			rest := m.summarize(l.items[i:], m.because(lost, "this loop has too many rounds to follow each"))
			m.anyNumber(n, func() { body(m.unknown(lost, "this loop has too many rounds to follow each"), m.load(rest.cell)) })
			return
		case it.many:
			m.round(i, func() {
				m.under(it.when, func() { m.anyNumber(n, func() { body(m.renewed(key), m.renewed(m.load(it.cell))) }) })
			})
		default:
			m.round(i, func() { m.under(shuffle.admits(it.when), func() { body(key, m.load(it.cell)) }) })
		}
		shuffle.next()
		index = m.nextIndex(index, it)
	}
}

// renewed returns another unknown for one that stands for any element.
func (m *machine) renewed(v value) value {
	if u, ok := v.(*unknown); ok {
		return &unknown{cause: u.cause, holder: u.holder}
	}
	return v
}

// A shuffle is a loop whose rounds may come in any order, as over a map. They are
// run in one order, and what would be different in another is given up.
type shuffle struct {
	*machine
	why            cause
	leaves         bool
	older          int
	first, mark    int // in the journal
	risks, claims  int
	writes         map[*cell]bool
	spoilt, before bool
}

func (m *machine) newShuffle(n *ir.Node) *shuffle {
	s := &shuffle{machine: m, why: m.because(lost, "it depends on the order of this loop, which Go leaves open"), older: m.cells,
		first: len(m.journal), mark: len(m.journal), risks: len(m.Risks), claims: len(m.Claims), writes: map[*cell]bool{}, before: m.unordered}
	s.leaves, m.unordered = n.Op == ir.Range && leaves(n.Args[3], m.frame.code.Fails), true
	return s
}

// admits returns when a round runs. If some round may end the loop, any may be missed.
func (s *shuffle) admits(when cond.Cond) cond.Cond {
	if s == nil || !s.leaves {
		return when
	}
	return s.and(when, s.decide(s.why))
}

// next gives up on the variables that a second round has written.
func (s *shuffle) next() {
	if s == nil {
		return
	}
	for _, c := range s.written(s.mark, s.older) {
		v := s.read(c, s.pc)
		switch l, isList := v.(*list); {
		case isList || slices.ContainsFunc(alternatives(v), func(a alternative) bool { _, ok := a.value.(*list); return ok }):
			if !isList {
				l = s.asList(v)
			}
			for _, it := range l.items {
				it.cell.moved = it.cell.moved || it.cell.id > s.older
			}
		case s.writes[c] && !anyone.only(c.name) && c.name != keysField:
			s.spoilt = true
			s.store(c, s.forget(s.load(c), s.why))
		}
		s.writes[c] = true
	}
	s.mark = len(s.journal)
}

// only reports whether no other holder than h can get at a field.
func (h holder) only(name string) bool { return h.reaches(name) && !gameplay.reaches(name) }

func (s *shuffle) finish() {
	s.unordered = s.before
	if s.spoilt {
		for _, c := range s.written(s.first, s.older) {
			if _, isList := s.read(c, s.pc).(*list); !isList && !anyone.only(c.name) && c.name != keysField {
				s.store(c, s.forget(s.load(c), s.why))
			}
		}
	}
	for _, r := range s.Risks[s.risks:] {
		if r.Kind == Absent && slices.ContainsFunc(s.Claims[s.claims:], func(c *Claim) bool {
			return c.Key == r.Key && slices.Contains(r.Registries, c.Registry) && c.Registry <= s.older
		}) {
			r.Happens, r.Doubt = Maybe, s.why.doubt()
		}
	}
}

// leaves reports whether a loop's body may end the loop, other than by returning an error.
func leaves(body *ir.Node, fails bool) bool {
	jumps := map[int]bool{}
	var last *ir.Node // the value that was last assigned
	for n := range body.All() {
		switch n.Op {
		case ir.Jump:
			jumps[n.Label] = true
		case ir.Target:
			delete(jumps, n.Label)
		case ir.Assign:
			if values := n.Args[1].Args; values != nil {
				last = values[len(values)-1]
			}
		case ir.Return:
			if !fails || last == nil || last.Op == ir.Zero {
				return true
			}
		}
	}
	return len(jumps) > 0
}
