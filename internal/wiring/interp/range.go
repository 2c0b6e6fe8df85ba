package interp

import (
	"cmp"
	"maps"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A loopBody runs one round of a range loop.
type loopBody func(key, element value)

func (m *machine) rangeLoop(n *ir.Node) {
	over := m.eval(n.Args[0])
	m.at(n)
	body := func(k, v value) {
		m.assign(n.Args[1], k)
		m.assign(n.Args[2], v)
		m.exec(n.Args[3])
	}
	if mayBe[*list](over) {
		over = m.asList(over)
	}
	m.each(over, func(over value) {
		switch seq, ok := over.(*closure); {
		case !ok:
			m.overItems(n, over, body)
		case seq.code == nil:
			m.overItems(n, m.pick(m.unfollowed(seq, nil, false), 0), body)
		default:
			m.overFunction(seq, body)
		}
	})
}

// mayBe reports whether some alternative of v is a T.
func mayBe[T value](v value) bool {
	return slices.ContainsFunc(alternatives(v), func(a alternative) bool { return isA[T](a.value) })
}

// overFunction calls seq with body as its yield. Where body leaves the loop, yield
// returns false, and the jump or the return is finished once seq has returned.
func (m *machine) overFunction(seq *closure, body loopBody) {
	f, call, round := m.frame, m.call, 0
	jumps, returns, stopped := map[int]cond.Cond{}, cond.False, cond.False
	m.invoke(seq, &closure{builtin: func(args []value) value {
		inner, innerCall, outerJumps, outerReturns := m.frame, m.call, f.jumps, f.returns
		m.under(stopped, m.panic)
		m.frame, m.call, f.jumps, f.returns = f, call, nil, cond.False
		args = append([]value{zero{}, zero{}}, args...)
		open := f.open
		f.open = cmp.Or(open, inner.open)
		m.round(round, func() { body(args[len(args)-2], args[len(args)-1]) })
		f.open = open

		left := f.returns
		for _, label := range slices.Sorted(maps.Keys(f.jumps)) {
			when := m.some(f.jumps[label])
			jumps[label], left = m.or(jumps[label], when), m.or(left, when)
		}
		returns, stopped, m.pc = m.or(returns, f.returns), m.or(stopped, left), m.or(m.pc, left)
		m.frame, m.call, f.jumps, f.returns, round = inner, innerCall, outerJumps, outerReturns, round+1
		return truth(m.given(left.Not(), m.pc))
	}})
	for _, label := range slices.Sorted(maps.Keys(jumps)) {
		m.under(jumps[label], func() { m.jump(label) })
	}
	f.returns, m.pc = m.or(f.returns, m.and(m.pc, returns)), m.and(m.pc, returns.Not())
}

// stepsPerItem is what each element adds to the budget of a loop over it.
const stepsPerItem = 50

// overItems runs body for each element of a slice, a map or a sequence of the library.
func (m *machine) overItems(n *ir.Node, over value, body loopBody) {
	l := m.asList(over)
	b := m.newBudget(n, stepsPerItem*len(l.items))
	defer b.end()
	var s *shuffle
	table, isMap := mapOf(over)
	if isMap || len(l.items) > 1 && slices.ContainsFunc(l.items, func(it item) bool { return it.cell.moved }) {
		s = m.newShuffle(n, l, table)
		defer s.finish(body)
	}
	var index value = integer(0)
	for i, it := range l.items {
		key := index
		if l.keys != nil {
			key = l.keys[i]
		} else if it.loose() {
			key = m.unknown(timing, "it is an index in a list whose order or length is not known")
		}
		switch {
		case m.pc == cond.False:
			return
		case b.spent() || !b.lasts():
			m.overAny(n, l.items[i:], m.because(lost, "this loop has too many rounds to follow each"), body)
			return
		case s == nil && len(l.items) > 1 && it.cell.moved:
			m.overAny(n, l.items, m.because(lost, "this loop reorders its own list"), body)
			return
		case it.many:
			round := func() { body(m.renewed(key), m.renewed(m.loadAny(it.cell))) }
			m.round(i, func() { m.under(it.when, func() { m.anyNumber(n, round) }) })
		default:
			m.round(i, func() { m.under(s.admits(it.when), func() { body(key, m.loadAny(it.cell)) }) })
		}
		s.next()
		if n.Args[1].Op != ir.Blank && l.keys == nil {
			index = m.nextIndex(index, it)
		}
	}
}

// overAny runs body any number of times, for any of items.
func (m *machine) overAny(n *ir.Node, items []item, why cause, body loopBody) {
	if f := m.frame; m.widens(n) {
		coarse := f.coarse
		f.coarse = true
		element := m.anyOfCoarsely(&list{items: items}, false)
		if f.coarse = coarse; element != nil {
			m.anyNumber(n, func() { body(m.renewed(element), m.renewed(element)) })
			return
		}
	}
	all := m.summarize(items, why)
	m.anyNumber(n, func() { body(&unknown{cause: why, holder: gameplay}, m.renewed(m.load(all.cell))) })
}

// mapOf returns the map that a loop over v goes through.
func mapOf(v value) (*cell, bool) {
	if seq, ok := v.(*sequence); ok {
		v = seq.of
	}
	p, ok := v.(pointer)
	return p.to, ok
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
// A nil shuffle is a loop whose order is known.
type shuffle struct {
	*machine
	loop   *ir.Node
	over   *list
	table  *cell // if it is over a map
	why    cause
	leaves bool // some round may end the loop

	// As they were when the loop began.
	older, first, risks, claims, events int
	unordered                           bool
	outer                               func(*cell)

	round, mark int             // where the round began in the journal
	readers     map[*cell]int   // the round that has read each variable, or -1 if several have
	writers     map[*cell]int   // the last round that has written each
	lists       map[*cell]*list // what that left in a variable that holds a list
	spoilt      bool            // the order matters
}

func (m *machine) newShuffle(n *ir.Node, over *list, table *cell) *shuffle {
	s := &shuffle{
		machine: m, loop: n, over: over, table: table,
		why:    m.because(lost, "it depends on the order of this loop, which Go leaves open"),
		leaves: len(over.items) > 1 && leaves(n.Args[3], m.frame.code.Fails),
		older:  m.cells, first: len(m.journal), risks: len(m.Risks), claims: len(m.Claims), events: m.events,
		unordered: m.unordered, outer: m.watch,
		mark: len(m.journal), readers: map[*cell]int{}, writers: map[*cell]int{}, lists: map[*cell]*list{},
	}
	m.unordered, m.watch = m.unordered || len(over.items) > 1, s.noteReader
	return s
}

func (s *shuffle) noteReader(c *cell) {
	if round, ok := s.readers[c]; ok && round != s.round {
		s.readers[c] = -1
	} else if c.id <= s.older {
		s.readers[c] = s.round
	}
	if s.outer != nil {
		s.outer(c)
	}
}

// admits returns when a round runs. If some round may end the loop, any may be missed.
func (s *shuffle) admits(when cond.Cond) cond.Cond {
	if s == nil || !s.leaves {
		return when
	}
	return s.and(when, s.decide(s.why))
}

// ordinary reports whether c is a variable of the program, and not bookkeeping of a map or of the runtime.
func ordinary(c *cell) bool { return !anyone.only(c.name) && c.name != keysField }

// next ends a round. What it has appended to a list may be anywhere there, and any
// other variable that a second round has written is given up.
func (s *shuffle) next() {
	if s == nil {
		return
	}
	for _, c := range s.written(s.mark, s.older) {
		_, again := s.writers[c]
		if v := s.read(c, s.pc); mayBe[*list](v) {
			l := s.asList(v)
			for _, it := range l.items {
				it.cell.moved = it.cell.moved || it.cell.id > s.older && len(s.over.items) > 1
			}
			again = again && !s.keeps(l, s.lists[c])
			s.lists[c] = l
		}
		if s.writers[c] = s.round; again && ordinary(c) {
			s.spoilt = true
			delete(s.lists, c)
			s.giveUp(c)
		}
		s.spoilt = s.spoilt || s.upsetsMap(c)
	}
	s.round, s.mark = s.round+1, len(s.journal)
}

// keeps reports whether l has all the elements of an earlier list.
func (s *shuffle) keeps(l, earlier *list) bool {
	if earlier == nil || slices.ContainsFunc(l.items, func(it item) bool { return it.many }) {
		return true
	}
	has := s.membership(l)
	return !slices.ContainsFunc(earlier.items, func(it item) bool { return !s.space.Implies(s.and(s.pc, it.when), has[it.cell]) })
}

// upsetsMap reports whether c, which the round has written, is an entry of the loop's map other than the round's own.
func (s *shuffle) upsetsMap(c *cell) bool {
	if s.table == nil || c.parent != s.table || c.name == keysField {
		return false
	}
	if s.over.keys == nil {
		return true
	}
	key, known := keyOf(s.over.keys[s.round])
	return !known || c != s.slot(s.table, key)
}

func (s *shuffle) giveUp(c *cell) { s.set(c, s.forget(s.load(c), s.why)) }

// only reports whether no other holder than h can get at a field.
func (h holder) only(name string) bool { return h.reaches(name) && !gameplay.reaches(name) }

func (s *shuffle) finish(body loopBody) {
	s.watch = s.outer
	written := s.written(s.first, s.older)
	for _, c := range written {
		if reader, ok := s.readers[c]; ok && reader != s.writers[c] && ordinary(c) && s.lists[c] == nil {
			s.spoilt = true
		}
	}
	if s.spoilt {
		quiet := s.events == s.machine.events
		for _, c := range written {
			if ordinary(c) && (s.lists[c] == nil || quiet) {
				s.giveUp(c)
			}
		}
		if quiet {
			// In another order it may write what it has not in this one.
			other := &unknown{cause: s.why, holder: gameplay}
			s.overAny(s.loop, append(slices.Clip(s.over.items), s.asList(other).items...), s.why, body)
		}
	}
	s.machine.unordered = s.unordered
	for _, r := range s.Risks[s.risks:] {
		if len(s.over.items) > 1 && r.Kind == Absent && slices.ContainsFunc(s.Claims[s.claims:], func(c *Claim) bool {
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
