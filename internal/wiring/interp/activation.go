package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// An activation is one run of a function.
type activation struct {
	fn      *ir.Func
	code    *ir.Node
	outer   *activation
	types   map[typekey.Key]typekey.Key
	vars    map[int]*cell
	jumps   map[int][]cond.Cond // the paths that have yet to land, by label
	defers  []deferred
	began   int
	open    cond.Cond // the path condition where its outermost open loop began, while that is under way
	returns cond.Cond
	failed  cond.Cond // that it has returned an error

	coarse bool // it is within a loop that is run coarsely

	panicking cond.Cond // while its deferred calls run
	recovers  bool      // it has deferred a function that may recover
}

type deferred struct {
	when cond.Cond
	run  func()
}

// enter runs a function.
func (m *machine) enter(c *closure, args []value) value {
	m.time++
	f := &activation{fn: c.fn, code: c.code, outer: m.frame, types: c.types, vars: map[int]*cell{}, began: m.time}
	f.coarse = f.outer.coarse && m.isIdle(c.code)
	if !m.entered[c.fn] {
		m.allowFor(c.fn)
		m.offer(c.fn)
	}
	m.frame, m.entered[c.fn], m.followed[c.code] = f, true, true
	for i, v := range c.code.Args[ir.Captured].Args {
		f.vars[v.Var] = c.captured[i]
	}
	for i, param := range c.code.Args[ir.Params].Args {
		if i < len(args) {
			m.assign(param, args[i])
		} else {
			m.assign(param, m.unknown(lost, "the argument is not followed"))
		}
	}
	for _, result := range c.code.Args[ir.Results].Args {
		m.assign(result, zero{})
	}

	panicked := m.panicked
	m.panicked = cond.False
	if f.outer.recovers {
		m.catchers++
		defer func() { m.catchers-- }()
	}
	m.exec(c.code.Args[ir.Body])
	m.pc = m.or(m.pc, f.returns)
	m.runDeferred(f)
	m.panicked = m.or(m.panicked, panicked)

	var values []value
	for _, result := range c.code.Args[ir.Results].Args {
		values = append(values, m.load(f.vars[result.Var]))
	}
	m.frame = f.outer
	return results(values...)
}

// runDeferred runs f's deferred calls. The paths that panic go through them only if something may recover.
func (m *machine) runDeferred(f *activation) {
	if f.defers == nil {
		return
	}
	for _, d := range slices.Backward(f.defers) {
		if m.catchers > 0 || f.recovers {
			m.pc, m.ended = m.or(m.pc, m.panicked), m.and(m.ended, m.panicked.Not())
			f.panicking, m.panicked = m.or(f.panicking, m.panicked), cond.False
		}
		m.under(d.when, d.run)
	}
	m.under(f.panicking, m.panic)
}

// recover returns what a deferred function gets from recover.
func (m *machine) recover() value {
	f := m.frame.outer
	if f == nil || !f.recovers {
		return zero{}
	}
	// Code that is not followed may have panicked too.
	caught := m.or(f.panicking, m.decide(m.because(input, "")))
	f.panicking = m.and(f.panicking, m.pc.Not())
	return m.either(caught, m.failure(), zero{})
}

// catching runs code whose panics the runtime turns into an error, and returns when there is one.
func (m *machine) catching(run func()) cond.Cond {
	panicked, frame := m.panicked, m.frame
	m.panicked, m.frame = cond.False, &activation{began: frame.began}
	m.catchers++
	run()
	m.catchers--
	caught := m.panicked
	m.pc, m.ended, m.panicked, m.frame = m.or(m.pc, caught), m.and(m.ended, caught.Not()), panicked, frame
	return caught
}

// succeeded returns the condition that the results of a call of c have no error.
func (m *machine) succeeded(c *closure, results []value) cond.Cond {
	if c.code == nil || !c.code.Fails || len(results) == 0 || m.pc == cond.False {
		return cond.True
	}
	return m.isNil(first(results[len(results)-1]))
}

// failure returns an error that is not nil.
func (m *machine) failure() *unknown {
	u := m.unknown(input, "it is an error")
	u.set = true
	return u
}
