package interp

import (
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

func (m *machine) exec(n *ir.Node) {
	if m.pc == cond.False && n.Op != ir.Target && (n.Op != ir.Block || len(m.frame.jumps) == 0) {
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
		m.deleteKey(m.eval(n.Args[0]), m.eval(n.Args[1]))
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
		if f.jumps == nil {
			f.jumps = map[int]cond.Cond{}
		}
		f.jumps[n.Label], m.pc = m.or(f.jumps[n.Label], m.pc), cond.False
	case ir.Target:
		if when, ok := f.jumps[n.Label]; ok {
			m.pc = m.or(m.pc, when)
			delete(f.jumps, n.Label)
		}
	case ir.Return:
		if results := f.code.Args[ir.Results].Args; f.code.Fails {
			f.failed = m.or(f.failed, m.and(m.pc, m.isError(m.load(m.local(results[len(results)-1].Var)))))
		}
		f.returns, m.pc = m.or(f.returns, m.pc), cond.False
	case ir.Defer:
		call, callee, args := m.prepare(n.Args[0])
		f.recovers = f.recovers || mayRecover(callee)
		f.defers = append(f.defers, deferred{m.pc, func() { m.perform(call, func() value { return m.invoke(callee, args...) }) }})
	case ir.Go:
		call, callee, args := m.prepare(n.Args[0])
		m.perform(call, func() value { m.spawn(callee, args); return zero{} })
	default:
		m.evalResults(n)
	}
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

func mayRecover(callee value) bool {
	c, ok := callee.(*closure)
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

func (m *machine) assignment(targets, sources []*ir.Node) {
	if len(targets) == 1 {
		m.assign(targets[0], m.eval(sources[0]))
		return
	}
	// All is read before anything is written, as in a, b = b, a.
	values := m.evalAll(sources)
	pointers := make([]value, len(targets))
	for i, to := range targets {
		if to.Op != ir.Blank && to.Op != ir.Define && to.Op != ir.Entry {
			pointers[i] = m.variable(to, true)
		}
	}
	for i, to := range targets {
		if pointers[i] != nil {
			m.storeThrough(pointers[i], values[i])
		} else {
			m.assign(to, values[i])
		}
	}
}

func (m *machine) assign(to *ir.Node, v value) {
	switch to.Op {
	case ir.Blank:
	case ir.Define:
		m.frame.vars[to.Var] = m.newCell(v)
	case ir.Local:
		m.store(m.local(to.Var), v)
	case ir.Entry:
		m.enterKey(m.eval(to.Args[0]), m.eval(to.Args[1]), v)
	default:
		m.storeThrough(m.variable(to, true), v)
	}
}
