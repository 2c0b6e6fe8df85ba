package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

func (m *machine) exec(n *ir.Node) {
	if m.pc == cond.False && !m.mayLand(n) {
		return
	}
	m.steps++
	f := m.frame
	switch n.Op {
	case ir.Block:
		for _, statement := range n.Args {
			m.exec(statement)
		}
	case ir.Assign:
		m.assignment(n.Args[0].Args, n.Args[1].Args)
	case ir.Delete:
		m.deleteKey(m.evalPair(n))
	case ir.Clear:
		m.clear(m.eval(n.Args[0]))
	case ir.Send:
		m.send(m.eval(n.Args[0]), n.Args[1])
	case ir.If:
		m.at(n)
		v := m.eval(n.Args[0])
		m.at(n)
		m.branch(m.test(v), func() { m.exec(n.Args[1]) }, func() { m.exec(n.Args[2]) })
	case ir.For:
		m.forLoop(n)
	case ir.Count:
		m.countLoop(n)
	case ir.Range:
		m.rangeLoop(n)
	case ir.Jump:
		m.jump(n.Label)
	case ir.Target:
		m.pc = m.or(m.pc, m.some(f.jumps[n.Label]))
		delete(f.jumps, n.Label)
	case ir.Return:
		if results := f.code.Args[ir.Results].Args; f.code.Fails {
			f.failed = m.or(f.failed, m.and(m.pc, m.isError(m.load(m.local(results[len(results)-1].Var)))))
		}
		f.returns, m.pc = m.or(f.returns, m.pc), cond.False
	case ir.Defer:
		m.postpone(n.Args[0])
	case ir.Go:
		call, callee, args := m.prepare(n.Args[0])
		m.perform(call, func() value { m.spawn(callee, args); return zero{} })
	default:
		m.evalResults(n)
	}
}

func (m *machine) jump(label int) {
	f := m.frame
	if f.jumps == nil {
		f.jumps = map[int][]cond.Cond{}
	}
	f.jumps[label], m.pc = append(f.jumps[label], m.pc), cond.False
}

// some returns the disjunction of conditions. It goes by halves, which keeps the
// cost for a switch near linear in whatever order its cases end.
func (m *machine) some(all []cond.Cond) cond.Cond {
	switch len(all) {
	case 0:
		return cond.False
	case 1:
		return all[0]
	}
	return m.or(m.some(all[:len(all)/2]), m.some(all[len(all)/2:]))
}

// mayLand reports whether control, which does not come to n from above, may jump to it or into it.
func (m *machine) mayLand(n *ir.Node) bool {
	return len(m.frame.jumps) > 0 && (n.Op == ir.Target || n.Op == ir.Block || isEndless(n))
}

// postpone defers a call. One in an open loop is made any number of times.
func (m *machine) postpone(n *ir.Node) {
	f := m.frame
	call, callee, args := m.prepare(n)
	f.recovers = f.recovers || slices.ContainsFunc(alternatives(callee), mayRecover)
	once := func() { m.perform(call, func() value { return m.invoke(callee, args...) }) }
	d := deferred{m.pc, once}
	if f.open != cond.False {
		d = deferred{f.open, func() { m.anyNumber(n, once) }}
	}
	f.defers = append(f.defers, d)
}

// isError returns where the error v is known not to be nil, without making a decision of what nobody has tested.
func (m *machine) isError(v value) cond.Cond {
	return m.where(v, func(v value) cond.Cond {
		if u, ok := v.(*unknown); ok && !u.set && u.tests == nil {
			return cond.False
		}
		return m.isNil(v).Not()
	})
}

func mayRecover(callee alternative) bool {
	c, ok := callee.value.(*closure)
	if !ok || c.code == nil {
		return false
	}
	for n := range c.code.All() {
		if n.Op == ir.Recover {
			return true
		}
	}
	return false
}

// assignment evaluates the operands of both sides before it writes anything, as a, b = b, a needs.
func (m *machine) assignment(targets, sources []*ir.Node) {
	var operands []*ir.Node
	for _, to := range targets {
		operands = append(operands, operandsOf(to)...)
	}
	values := m.evalAll(append(operands, sources...))
	left, right := values[:len(operands)], values[len(operands):]
	for i, to := range targets {
		n := len(operandsOf(to))
		switch to.Op {
		case ir.Blank, ir.Define:
			m.assign(to, right[i])
		case ir.Local:
			m.store(m.local(to.Var), right[i])
		case ir.Entry:
			m.enterKey(left[0], left[1], right[i])
		default:
			m.storeThrough(m.locate(to, left[:n], true), right[i])
		}
		left = left[n:]
	}
}

// assign gives a new variable its first value, unless to is blank.
func (m *machine) assign(to *ir.Node, v value) {
	if to.Op == ir.Define {
		m.frame.vars[to.Var] = m.newCell(v)
	}
}
