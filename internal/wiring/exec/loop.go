package exec

import (
	"cmp"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"sync"

	"github.com/vixvet/vixvet/internal/source/library"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/solve"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// A loop is run round by round for as long as that is decided and cheap. Then [Machine.rest] stands for its other rounds.

// isEndless matches a loop without a condition.
func isEndless(n *ir.Node) bool {
	return n.Op == ir.For && n.Args[0].Op == ir.Not && n.Args[0].Args[0].Op == ir.Zero
}

func (m *Machine) forLoop(n *ir.Node) {
	if !m.Live() {
		m.exec(n.Args[1]) // a goto may lead into it
	}
	first := true
	m.unroll(n, func(i int) cond.Cond {
		if !first {
			m.exec(n.Args[2])
		}
		first = false
		return m.test(n.Args[0])
	}, n.Args[1])
}

func (m *Machine) countLoop(n *ir.Node) {
	limit := m.eval(n.Args[0])
	m.unroll(n, func(i int) cond.Cond {
		if i < 0 {
			m.define(n.Args[1], m.Unknown(trace.Timing, "it is the number of a round of this loop"))
			return m.Maybe()
		}
		m.define(n.Args[1], domain.Int(i))
		return m.Test(m.Compute(domain.Int(i), token.LSS, limit, types.Int))
	}, n.Args[2])
}

// unroll runs a loop. test evaluates its condition for a round, whose number is -1 once that is not known.
func (m *Machine) unroll(n *ir.Node, test func(i int) cond.Cond, body *ir.Node) {
	left, lease := cond.False, m.Lease(n, 0)
	for i, decided := 0, true; m.Live() && decided && lease.Lasts(); i++ {
		start, decisions, events := m.PC, m.Made(), m.Events
		m.at(n)
		c := test(i)
		decided = m.Made() == decisions
		left, m.PC = m.Or(left, m.And(m.PC, c.Not())), m.And(m.PC, c)
		if decided && !isEndless(n) {
			m.Round(i, func() { m.exec(body) })
			continue
		}
		// The test was open, so this is the last round that is run by itself. A loop without a test goes on
		// round by round, as it may be counting, until a later round wires or a round may have left it.
		m.exec(body)
		decided = decided && m.PC == start && (i == 0 || events == m.Events)
	}
	m.rest(n, func() cond.Cond { m.at(n); return test(-1) }, func() { m.exec(body) })
	m.PC = m.Or(left, m.PC)
}

// rest runs body any number of times, while test holds. A loop that does no wiring is gameplay, and is not run at all.
func (m *Machine) rest(n *ir.Node, test func() cond.Cond, body func()) {
	f, open := m.frame, m.frame.open
	m.at(n)
	switch {
	case !m.Live():
	case m.isIdle(n):
		m.skip(n)
	default:
		f.open = cmp.Or(open, m.PC)
		m.While(n, test, body)
		f.open = open
	}
}

// isIdle reports whether a loop does no wiring, and has no function at hand that does, as one over buttons has.
func (m *Machine) isIdle(loop *ir.Node) bool {
	if !loop.Idle || m.frame.carries {
		return false
	}
	const budget = 200
	wires := false
	domain.LeadsTo(m.namedBy(loop), budget, func(v value) bool {
		c, ok := v.(*domain.Closure)
		wires = ok && solve.IsFollowed(c) && (c.Func == nil || c.Func.Wires)
		return wires
	})
	return !wires
}

// namedBy returns pointers to the variables that a loop uses, but for its own.
func (m *Machine) namedBy(loop *ir.Node) value {
	named, seen := new(domain.Tuple), map[int]bool{}
	for n := range loop.All() {
		if n.Op == ir.Global || n.Op == ir.Local && !seen[n.Var] {
			named.Of = append(named.Of, m.variable(n, false))
		}
		seen[n.Var] = true
	}
	return named
}

// exitsOf returns the jumps that leave a loop, by their labels, and a return by 0.
func exitsOf(loop *ir.Node) map[int]*ir.Node {
	leaves := map[int]*ir.Node{}
	for n := range loop.All() {
		switch n.Op {
		case ir.Jump, ir.Return:
			leaves[n.Label] = n
		case ir.Target:
			delete(leaves, n.Label)
		}
	}
	return leaves
}

// skip takes a loop for a call of gameplay that is given all the variables that it names, and may leave in any way that it has.
func (m *Machine) skip(loop *ir.Node) {
	operands, leaves := m.namedBy(loop), exitsOf(loop)
	const reason = "it is worked out by this loop, which is not followed round by round"
	m.Escape(operands, domain.Gameplay)
	m.StrayClasses(loop.Writes...)
	for n := range loop.All() {
		if n.Op == ir.Method {
			m.Dispatch(n.Member)
		}
	}
	if m.MayCallTasks(operands) {
		m.GiveTurn(domain.Gameplay)
	}
	m.Tick(solve.Libraries)
	m.Tick(domain.Gameplay)
	for _, v := range loop.Assigns {
		if c := m.frame.vars[v]; c != nil {
			// If it is left as it is, that may be nil.
			m.Under(m.Decide(m.Because(trace.Timing, reason)), func() { m.Store(c, m.Unknown(trace.Timing, reason)) })
		}
	}
	for _, label := range slices.Sorted(maps.Keys(leaves)) {
		m.Under(m.Maybe(), func() {
			if leaves[label].Op == ir.Return {
				for _, result := range m.frame.code.Args[ir.Results].Args {
					m.Store(m.local(result), m.Unknown(trace.Input, reason))
				}
			}
			m.exec(leaves[label])
		})
	}
	if isEndless(loop) {
		m.End()
	}
}

// A loopBody runs one round of a range loop.
type loopBody func(key, element value)

func (m *Machine) rangeLoop(n *ir.Node) {
	over := m.eval(n.Args[0])
	m.at(n)
	body := func(key, element value) {
		m.define(n.Args[1], key)
		m.define(n.Args[2], element)
		m.exec(n.Args[3])
	}
	if domain.MayBe[*domain.List](over) {
		over = m.AsList(over) // so that what several lists share is gone through once
	}
	m.Each(over, func(over value) {
		switch seq, ok := over.(*domain.Closure); {
		case !ok:
			m.overItems(n, over, body)
		case seq.Code == nil:
			m.overItems(n, m.Pick(m.Unfollowed(seq, nil, false), 0), body)
		default:
			m.overFunction(seq, body)
		}
	})
}

// overFunction calls seq with body as its yield. Where body leaves the loop, yield
// returns false, and the jump or the return is finished once seq has returned.
func (m *Machine) overFunction(seq *domain.Closure, body loopBody) {
	f, call, round := m.frame, m.Call, 0
	jumps, returns, stopped := map[int]cond.Cond{}, cond.False, cond.False
	m.Invoke(seq, &domain.Closure{Builtin: func(args []value) value {
		m.Under(stopped, m.Panic)
		inner, innerCall, outer, open := m.frame, m.Call, f.exits, f.open
		m.frame, m.Call, f.exits, f.open = f, call, exits{}, cmp.Or(open, inner.open)
		args = append([]value{domain.Nil, domain.Nil}, args...)
		m.Round(round, func() { body(args[len(args)-2], args[len(args)-1]) })
		left := f.returns
		for _, label := range slices.Sorted(maps.Keys(f.jumps)) {
			when := m.Some(f.jumps[label])
			jumps[label], left = m.Or(jumps[label], when), m.Or(left, when)
		}
		returns, stopped, m.PC, round = m.Or(returns, f.returns), m.Or(stopped, left), m.Or(m.PC, left), round+1
		m.frame, m.Call, f.exits, f.open = inner, innerCall, outer, open
		return domain.Bool(m.Given(left.Not(), m.PC))
	}})
	for _, label := range slices.Sorted(maps.Keys(jumps)) {
		m.Under(jumps[label], func() { m.jump(label) })
	}
	f.returns, m.PC = m.Or(f.returns, m.And(m.PC, returns)), m.And(m.PC, returns.Not())
}

// overItems runs body for each element of a slice, a map or a sequence of the library.
func (m *Machine) overItems(n *ir.Node, over value, body loopBody) {
	l := m.AsList(over)
	table := mapOf(over)
	moved := func(it domain.Item) bool { return it.Cell.Moved() }
	var shuffle *solve.Shuffle
	if table != nil || len(l.Items) > 1 && slices.ContainsFunc(l.Items, moved) {
		shuffle = m.Shuffle()
		defer m.unshuffle(n, shuffle, m.Events, l.Items, body)
	}
	mayMiss := shuffle != nil && len(l.Items) > 1 && mayLeave(n.Args[3], m.frame.code.Fails)
	lease, index := m.Lease(n, len(l.Items)), domain.Nil
	for i, it := range l.Items {
		key := index
		if l.Keys != nil {
			key = l.Keys[i]
		} else if it.Loose() {
			key = m.Unknown(trace.Timing, "it is an index in a list whose order or length is not known")
		}
		if n.Args[1].Op != ir.Blank && l.Keys == nil {
			index = m.NextIndex(index, it)
		}
		if mayMiss || table != nil && shuffle.Upset { // another round may have ended the loop before, or removed the entry
			it.When = m.And(it.When, m.Decide(shuffle.Why))
		}
		switch {
		case !m.Live():
			return
		case !lease.Lasts():
			m.overAny(n, l.Items[i:], m.Because(trace.Lost, "this loop has too many rounds to follow each"), body)
			return
		case shuffle == nil && len(l.Items) > 1 && moved(it):
			m.overAny(n, l.Items, m.Because(trace.Lost, "this loop reorders its own list"), body)
			return
		}
		m.Round(i, func() {
			m.Under(it.When, func() {
				if it.Many && m.isIdle(n) {
					m.overAny(n, l.Items[i:i+1], trace.Cause{}, body)
				} else if it.Many {
					m.rest(n, m.Maybe, func() { body(domain.Renewed(key), domain.Renewed(m.Load(it.Cell))) })
				} else {
					body(key, m.Load(it.Cell))
				}
			})
		})
		if shuffle != nil {
			// A round that adds or removes another key decides which rounds there are.
			upsets := func(c *cell) bool { return c.Parent == table && c.IsOrdinary() && c != m.Slot(table, key) }
			shuffle.Upset = slices.ContainsFunc(shuffle.Next(), upsets) && table != nil || shuffle.Upset
		}
	}
}

// unshuffle ends a loop whose order is not known. If that matters, then in another order it may write what it has not in this one.
// Running it again would repeat its wiring, so that is done only if it has had no event.
func (m *Machine) unshuffle(n *ir.Node, shuffle *solve.Shuffle, events int, items []domain.Item, body loopBody) {
	quiet := events == m.Events
	shuffle.Finish(!quiet)
	if shuffle.Upset && quiet {
		other := m.AsList(&domain.Unknown{Cause: shuffle.Why, Holder: domain.Gameplay})
		m.overAny(n, slices.Concat(items, other.Items), shuffle.Why, body)
	}
}

// overAny runs body any number of times, for any of items.
func (m *Machine) overAny(n *ir.Node, items []domain.Item, why trace.Cause, body loopBody) {
	if m.isIdle(n) {
		m.Escape(&domain.List{Items: items}, domain.Gameplay)
	}
	element := sync.OnceValue(func() func() value { return m.AnyItem(items, why) })
	m.rest(n, m.Maybe, func() { body(&domain.Unknown{Cause: why, Holder: domain.Gameplay}, element()()) })
}

// mapOf returns the map that a loop over v goes through, or nil.
func mapOf(v value) *cell {
	if seq, ok := v.(*domain.Sequence); ok {
		v = seq.Of
	}
	p, _ := v.(domain.Pointer)
	return p.To
}

// mayLeave reports whether a loop's body may end the loop, other than by returning an error.
func mayLeave(body *ir.Node, fails bool) bool {
	var last *ir.Node // the value that was last assigned
	for n := range body.All() {
		switch n.Op {
		case ir.Assign:
			if values := n.Args[1].Args; values != nil {
				last = values[len(values)-1]
			}
		case ir.Return:
			if !fails || last == nil || !isFailure(last) {
				return true
			}
		}
	}
	leaves := exitsOf(body)
	delete(leaves, 0)
	return len(leaves) > 0
}

// isFailure reports whether an error that is returned is meant as one: it is a variable or a new error, but not nil or what a call may give.
func isFailure(err *ir.Node) bool {
	if err.Op == ir.Call {
		return library.Of(err.Args[0].Name) == library.NewError
	}
	return err.Op != ir.Zero
}
