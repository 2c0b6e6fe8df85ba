package interp

import (
	"maps"
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// function returns the function with the given name as a value.
func (m *machine) function(name symbol.Name, typeArgs []typekey.Key) *closure {
	c := &closure{name: name, typeArgs: typeArgs, made: m.guard}
	if !runtimeapi.InRuntime(name.Package()) {
		c.fn = m.code.Func(name)
	}
	if c.fn != nil {
		c.code, c.types = c.fn.Code, c.fn.Bind(typeArgs)
		m.keep(c)
	}
	return c
}

// keep makes sure that c is called in the end, even if no call of it is seen.
func (m *machine) keep(c *closure) {
	if c.fn.Wires && m.guard != nil && !m.trace.entered[c.fn] || c.name == "" && m.guard != nil {
		m.closures = append(m.closures, c)
	}
}

// method returns the method with the given name of an interface value.
func (m *machine) method(v value, name string) value {
	b, ok := m.notNil(v).(*box)
	if !ok {
		if c, several := m.notNil(v).(*choice); several {
			methods := make([]value, len(c.of))
			for i, v := range c.of {
				methods[i] = m.method(v, name)
			}
			return &choice{methods}
		}
		return &closure{recv: v}
	}
	b.inspected = true
	c := m.function(symbol.MethodOf(b.typ, name), b.typ.Base().Args())
	c.recv = b.value
	if c.fn != nil {
		switch have := b.typ != b.typ.Base(); {
		case have && !c.fn.Pointer:
			c.recv = m.load(m.deref(b.value))
		case !have && c.fn.Pointer:
			c.recv = pointer{m.newCell(b.value)}
		}
	}
	return c
}

// prepare evaluates a call's operands, and returns what makes the call.
func (m *machine) prepare(n *ir.Node) func() value {
	callee := m.eval(n.Kids[0])
	before := m.wirings
	args := m.evalAll(n.Kids[1:])
	call := &Call{In: m.frame.fn, Node: n, ArgumentsWire: m.wirings != before}
	return func() value { return m.perform(call, callee, args) }
}

func (m *machine) perform(call *Call, callee value, args []value) value {
	if m.guard == nil {
		return new(unknown)
	}
	call.Parent, call.InLiteral = m.call, m.frame.literal
	r := m.trace.runs[call.Node]
	if r == nil {
		r = &runs{from: call.Parent}
		m.trace.runs[call.Node] = r
	}
	r.times++
	r.several = r.several || r.from != call.Parent

	before := m.effects
	m.call = call
	result := m.invoke(callee, args...)
	m.call, call.effects = call.Parent, m.effects-before
	return result
}

func (m *machine) invoke(callee value, args ...value) value {
	switch c := m.notNil(callee).(type) {
	case *choice:
		var first, rest value
		m.branch(0,
			func() { first = m.invoke(c.of[0], args...) },
			func() { rest = m.invoke(m.oneOf(c.of[1:]...), args...) })
		return m.merge([]returned{{values: spread(first)}, {values: spread(rest)}})
	case *yield:
		return c.call(m, args)
	case *closure:
		c.called = true
		if c.recv != nil {
			args = slices.Insert(slices.Clone(args), 0, c.recv)
		}
		switch {
		case c.fn != nil && !c.fn.Opaque && !m.recursing(c.code):
			return m.enter(c, args)
		case runtimeapi.InRuntime(c.name.Package()):
			return m.runtime(c.name, c.typeArgs, args)
		case c.fn == nil && c.name != "":
			return m.library(c.name, args)
		}
		m.releaseCaptured(c)
	}
	// It may be wiring code.
	m.newEpoch()
	return m.handOver(args)
}

// handOver passes arguments to a function that is not followed.
func (m *machine) handOver(args []value) value {
	m.effects++
	for _, arg := range args {
		if c, ok := arg.(*closure); ok {
			m.callLater(c, true)
		}
	}
	return m.escape(args...)
}

// recursing reports whether calling code again might go on for ever.
func (m *machine) recursing(code *ir.Node) bool {
	active := m.active[code]
	m.spend(len(active) / 16)
	n, at := 0, m.guard.Settled()
	for _, g := range slices.Backward(active) {
		if g.Settled() != at {
			n, at = n+1, g.Settled()
		}
	}
	return n > maxRecursion
}

// enter runs a function. Missing arguments are unknown.
func (m *machine) enter(c *closure, args []value) value {
	outer, mark := m.frame, len(m.jumps)
	frame := &activation{fn: c.fn, literal: c.code != c.fn.Code, returnsError: c.code.N == 1, types: c.types, vars: map[int]*cell{}, start: m.guard, depth: outer.depth + 1}
	if frame.depth > maxDepth {
		panic(cutShort{})
	}
	maps.Copy(frame.vars, c.captured)
	m.trace.entered[c.fn] = true
	m.frame = frame
	m.active[c.code] = append(m.active[c.code], m.guard)

	for i, param := range c.code.Kids[0].Kids {
		var arg value = &unknown{argument: true}
		if i < len(args) {
			arg = args[i]
		}
		m.assign(param, arg)
	}
	m.exec(c.code.Kids[2])
	returns := m.guard != nil || len(frame.returns) > 0 || len(m.jumps) > mark
	for _, j := range m.jumps[mark:] {
		m.epoch = max(m.epoch, j.epoch)
	}
	m.jumps, frame.over = m.jumps[:mark], true
	for _, d := range slices.Backward(frame.defers) {
		m.guard = d.when
		d.run()
	}

	m.active[c.code] = m.active[c.code][:len(m.active[c.code])-1]
	m.frame, m.guard = outer, frame.start
	result := m.merge(frame.returns)
	if values := spread(result); frame.exits != nil && frame.returnsError && len(values) > 0 {
		err := values[len(values)-1]
		m.escape(err)
		result = results(append(slices.Clone(values[:len(values)-1]), &unknown{exits: append(exitsOf(err), frame.exits...)})...)
	}
	if !returns && len(frame.defers) == 0 { // a deferred call may recover
		m.guard = nil
	}
	return result
}

func spread(v value) []value {
	if t, ok := v.(*tuple); ok {
		return t.of
	}
	return []value{v}
}

// merge returns what a function may have returned. The zero that goes with an
// error is left out: nobody uses it.
func (m *machine) merge(returns []returned) value {
	var merged []value
	for i := 0; slices.ContainsFunc(returns, func(r returned) bool { return i < len(r.values) }); i++ {
		var values []value
		for _, r := range returns {
			if i >= len(r.values) {
				values = append(values, new(unknown))
			} else if !r.failed || !isData(r.values[i]) || i == len(r.values)-1 && r.values[i] != (zero{}) || len(r.values) == 1 {
				values = append(values, r.values[i])
			}
		}
		merged = append(merged, m.oneOf(values...))
	}
	return results(merged...)
}

// callLater allows for c being called at any time, with any arguments.
func (m *machine) callLater(c *closure, soon bool) {
	if c.recv != nil {
		c.recv.escape(m)
	}
	if c.fn == nil || m.guard == nil {
		return
	}
	m.releaseCaptured(c)
	if c.escaped || len(m.active[c.code]) > 0 {
		return
	}
	c.escaped = true
	m.aside(soon, func() { m.escape(m.invoke(c)) })
}

func (m *machine) releaseCaptured(c *closure) {
	if c.captured == nil {
		return
	}
	for _, v := range c.code.Kids[1].Kids {
		variable := c.captured[v.N]
		// A struct or an array changes without being assigned.
		switch held := m.load(variable).(type) {
		case zero, *record, *choice:
		case *list:
			variable.pinned = v.Text == "" && !held.array
		default:
			variable.pinned = v.Text == ""
		}
		m.release(variable)
	}
}

// aside runs code that belongs to some other time, when other loops and
// registries may be in place. Whatever it does may have happened by now, except
// that it closes no loop just yet. It is soon if it may well run at once.
func (m *machine) aside(soon bool, run func()) {
	start, later, outer, now := m.guard, m.later, m.undo, m.epoch
	var undo []func()
	m.guard, m.later, m.undo = m.child(start), later || !soon, &undo
	m.newEpoch()
	then := m.epoch
	run()
	for _, f := range slices.Backward(undo) {
		f()
	}
	if m.epoch == then {
		m.epoch = now
	}
	m.guard, m.later, m.undo = start, later, outer
}

// whenBack has f called when the code that is run aside, if any, is done.
func (m *machine) whenBack(f func()) {
	if m.undo != nil {
		*m.undo = append(*m.undo, f)
	}
}
