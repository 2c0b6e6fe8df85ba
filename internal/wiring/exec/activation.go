package exec

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// An activation is one run of a function.
type activation struct {
	fn     *ir.Func
	code   *ir.Node
	outer  *activation
	types  map[typekey.Key]typekey.Key
	vars   map[int]*cell
	began  int
	defers []deferred
	open   cond.Cond // the path condition where its outermost open loop began, while that is under way
	failed cond.Cond // that it has returned an error
	exits

	carries bool // as in [domain.Closure]

	panicking cond.Cond // while its deferred calls run
	recovers  bool      // it has deferred a function that may recover
}

// exits are the paths that have left the statement at hand, and have yet to land.
type exits struct {
	jumps   map[int][]cond.Cond // by label
	returns cond.Cond
}

type deferred struct {
	when cond.Cond
	run  func()
}

// enter runs a function.
func (m *Machine) enter(c *domain.Closure, args []value) value {
	m.Time++
	f := &activation{fn: c.Func, code: c.Code, outer: m.frame, types: c.Types, carries: c.Carries, vars: map[int]*cell{}, began: m.Time}
	if !m.Entered[c.Code] {
		m.Entered[c.Code] = true
		for range c.Code.All() {
			m.Allow(1)
		}
	}
	m.frame = f
	for i, v := range c.Code.Args[ir.Captured].Args {
		f.vars[v.Var] = c.Captured[i]
	}
	for i, param := range c.Code.Args[ir.Params].Args {
		if i < len(args) {
			m.define(param, args[i])
		} else {
			m.define(param, m.Unknown(trace.Lost, "the argument is not followed"))
		}
	}
	results := c.Code.Args[ir.Results].Args
	for _, result := range results {
		m.define(result, domain.Nil)
	}

	panicked, exiting, catchers := m.Panicked, m.exiting, m.catchers
	m.Panicked, m.exiting = cond.False, cond.False
	if f.outer.recovers {
		m.catchers++
	}
	m.exec(c.Code.Args[ir.Body])
	m.PC = m.Or(m.PC, f.returns)
	m.runDeferred(f)
	m.Panicked, m.exiting, m.catchers = m.Or(m.Panicked, panicked), m.Or(m.exiting, exiting), catchers

	values := domain.Map(results, func(result *ir.Node) value { return m.Load(f.vars[result.Var]) })
	m.frame = f.outer
	return domain.Results(values...)
}

// postpone defers a call. One in an open loop is made any number of times.
func (m *Machine) postpone(n *ir.Node) {
	f := m.frame
	call, callee, args := m.prepare(n)
	f.recovers = f.recovers || slices.ContainsFunc(domain.Alternatives(callee), mayRecover)
	if m.Unordered && m.IsWiring(callee) {
		m.Blind(m.Because(trace.Lost, "the order of these deferred calls is not known"))
	}
	once := func() { m.perform(call, func() value { return m.Invoke(callee, args...) }) }
	if f.open == cond.False {
		f.defers = append(f.defers, deferred{m.PC, once})
	} else {
		f.defers = append(f.defers, deferred{f.open, func() { m.While(n, m.Maybe, once) }})
	}
}

func mayRecover(callee domain.Alternative) bool {
	if c, ok := callee.Value.(*domain.Closure); ok && c.Code != nil {
		for n := range c.Code.All() {
			if n.Op == ir.Recover {
				return true
			}
		}
	}
	return false
}

// runDeferred runs f's deferred calls. The paths that panic go through them only if something may recover.
func (m *Machine) runDeferred(f *activation) {
	exiting := cond.False
	for _, d := range slices.Backward(f.defers) {
		m.Resume(m.exiting)
		exiting, m.exiting = m.Or(exiting, m.exiting), cond.False
		if m.catchers > 0 || f.recovers {
			m.Resume(m.Panicked)
			f.panicking, m.Panicked = m.Or(f.panicking, m.Panicked), cond.False
		}
		m.Under(d.when, d.run)
	}
	m.Under(f.panicking, m.Panic)
	m.Under(exiting, m.Goexit)
}

// Goexit ends the goroutine on the current path, once its deferred calls have run.
func (m *Machine) Goexit() {
	m.exiting = m.Or(m.exiting, m.PC)
	m.End()
}

// recover returns what a deferred function gets from recover.
func (m *Machine) recover() value {
	f := m.frame.outer
	if f == nil || !f.recovers {
		return domain.Nil
	}
	// Code that is not followed may have panicked too.
	caught := m.Or(f.panicking, m.Decide(m.Because(trace.Timing, "it depends on where a panic has come from")))
	f.panicking = m.And(f.panicking, m.PC.Not())
	reason := m.Unknown(trace.Input, "it is the value of a panic")
	reason.NotNil = true
	return m.Either(caught, reason, domain.Nil)
}

// Recovers reports whether a function that was entered after the given time is ready to recover from a panic.
func (m *Machine) Recovers(since int) bool {
	for f := m.frame; f != nil && f.began > since; f = f.outer {
		if f.recovers {
			return true
		}
	}
	return false
}

// Began returns when the current function was entered.
func (m *Machine) Began() int { return m.frame.began }

// Catch runs code whose panics the runtime turns into an error, and returns the condition that there is one.
func (m *Machine) Catch(run func()) cond.Cond {
	panicked, frame := m.Panicked, m.frame
	m.Panicked, m.frame = cond.False, &activation{began: frame.began}
	m.catchers++
	run()
	m.catchers--
	caught := m.Panicked
	m.Resume(caught)
	m.Panicked, m.frame = panicked, frame
	return caught
}

// RunAlone calls f as the first function of a stack. It returns the results, and the condition that they have no error.
func (m *Machine) RunAlone(f *domain.Closure, args []value) ([]value, cond.Cond) {
	frame, exiting := m.frame, m.exiting
	m.frame, m.exiting = new(activation), cond.False
	results, ok := domain.Spread(m.Invoke(f, args...)), cond.True
	if f.Code != nil && f.Code.Fails && len(results) > 0 && m.Live() {
		ok = m.IsNil(m.Pick(results[len(results)-1], 0))
	}
	if m.Task != nil {
		m.Resume(m.exiting) // the other goroutines go on
	}
	m.frame, m.exiting = frame, exiting
	return results, ok
}
