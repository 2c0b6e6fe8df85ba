package interp

import (
	"maps"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/ir"
)

func (m *machine) exec(n *ir.Node) {
	if m.guard == nil && n.Op != ir.Target {
		return
	}
	m.spend(1)
	switch n.Op {
	case ir.Block:
		m.sequence(n.Kids)
	case ir.Assign:
		m.assignment(n.Kids[:n.N], n.Kids[n.N:])
	case ir.If:
		cond := m.eval(n.Kids[0])
		m.inspect(cond)
		switch yes, known := decided(cond); {
		case m.guard == nil:
		case !known:
			if !m.branch(n.N, func() { m.exec(n.Kids[1]) }, func() { m.exec(n.Kids[2]) }) {
				ignore(cond)
			}
		case yes:
			m.exec(n.Kids[1])
		default:
			m.exec(n.Kids[2])
		}
	case ir.For:
		m.forLoop(n.Kids[0], n.Kids[1])
	case ir.Range:
		m.rangeLoop(n)
	case ir.Label:
		m.labelled(n)
	case ir.Jump:
		m.leave(n.N)
	case ir.Goto:
		m.leave(gotoLabel)
	case ir.Target:
		m.land()
	case ir.Return:
		m.returns(n)
	case ir.Defer:
		if call := m.prepare(n.Kids[0]); m.guard != nil {
			m.frame.defers = append(m.frame.defers, deferred{m.guard, func() { call() }})
		}
	case ir.Go:
		m.spawn(n.Kids[0])
	case ir.Keep:
		m.eval(n)
	default:
		ignore(m.eval(n))
	}
}

func (m *machine) sequence(statements []*ir.Node) {
	for _, n := range statements {
		m.exec(n)
		m.passExits()
	}
}

func (m *machine) assignment(targets, sources []*ir.Node) {
	if len(targets) == 1 {
		m.assign(targets[0], m.eval(sources[0]))
		return
	}
	// All is read before anything is written, as in a, b = b, a.
	values := m.evalAll(sources)
	cells := make([]*cell, len(targets))
	for i, to := range targets {
		if to.Op != ir.Blank && to.Op != ir.Define {
			cells[i], values[i] = m.variable(to, true), m.load(m.newCell(values[i]))
		}
	}
	for i, to := range targets {
		if cells[i] != nil {
			m.overwrite(cells[i], values[i])
		} else {
			m.assign(to, values[i])
		}
	}
}

func (m *machine) leave(label int) {
	m.jumps = append(m.jumps, jump{label, m.guard, m.epoch})
	m.guard = nil
}

func (m *machine) labelled(n *ir.Node) {
	start, mark := m.guard, len(m.jumps)
	m.sequence(n.Kids)
	ends := []*Guard{m.guard}
	further := slices.DeleteFunc(m.jumps[mark:], func(j jump) bool {
		if j.label == n.N {
			ends, m.epoch = append(ends, j.from), max(m.epoch, j.epoch)
		}
		return j.label == n.N
	})
	m.jumps = m.jumps[:mark+len(further)]
	m.join(start, mark, ends...)
}

// land continues at a label, to which a goto may lead from anywhere in the function.
func (m *machine) land() {
	m.guard = m.frame.start
	for _, slot := range slices.Sorted(maps.Keys(m.frame.vars)) {
		m.release(m.frame.vars[slot])
	}
	m.newEpoch()
	m.leave(gotoLabel)
	m.guard = m.child(m.frame.start)
}

func (m *machine) returns(n *ir.Node) {
	var values []value
	for _, v := range m.evalAll(n.Kids) {
		if _, isRecord := v.(*record); isRecord {
			v = m.load(m.newCell(v))
		}
		values = append(values, spread(v)...)
	}
	if m.guard == nil {
		return
	}
	failed := n.N == 1
	if m.frame.returnsError && len(values) > 0 {
		err, isUnknown := values[len(values)-1].(*unknown)
		failed = failed || isUnknown && err.failure || isSet(values[len(values)-1])
	}
	m.frame.returns = append(m.frame.returns, returned{values, failed})
	if failed {
		m.guard, m.frame.mayFail = nil, true
	} else {
		m.leave(returnLabel)
	}
}

// spawn runs the call of a go statement.
func (m *machine) spawn(n *ir.Node) {
	callee, args := m.eval(n.Kids[0]), m.evalAll(n.Kids[1:])
	if m.guard == nil {
		return
	}
	m.escape(args...)
	if c, ok := callee.(*closure); ok {
		m.releaseCaptured(c)
		if c.recv != nil {
			c.recv.escape(m)
		}
	}
	m.aside(true, func() { m.perform(&Call{In: m.frame.fn, Node: n}, callee, args) })
}
