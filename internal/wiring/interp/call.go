package interp

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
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

// A site sums up the runs of one call in the source.
type site struct {
	times   int
	from    *Call
	several bool // from more than one call of its function
	events  int  // the most calls of the runtime that one run made
	keeps   bool // some run returned a pointer to what it had not made
	touches bool // some run changed what it had not made, other than through the runtime
}

// Once reports whether c is the only call that its source makes in the trace.
func (t *Trace) Once(c *Call) bool { return t.sites[c.Node].times == 1 }

// Shared reports whether the source of c is reached by more than one call of its function.
func (t *Trace) Shared(c *Call) bool { return t.sites[c.Node] != nil && t.sites[c.Node].several }

// Effects returns how many things the call n does to the wiring, and whether that is all that it does.
func (t *Trace) Effects(n *ir.Node) (events int, only bool) {
	s := t.sites[n]
	if s == nil {
		return 0, false
	}
	return s.events, !s.touches
}

// Fresh reports whether the call n always returns something that it has made, and that nothing else has.
func (t *Trace) Fresh(n *ir.Node) bool {
	return t.sites[n] != nil && !t.sites[n].keeps && !t.sites[n].touches
}

// function returns the function with the given name as a value.
func (m *machine) function(name symbol.Name, typeArgs []typekey.Key) *closure {
	c := &closure{name: name, typeArgs: typeArgs}
	if !runtimeapi.InRuntime(name.Package()) {
		c.fn = m.code.Func(name)
	}
	if c.fn != nil {
		c.code, c.types = c.fn.Code(), c.fn.Bind(typeArgs)
	}
	return c
}

// with returns c with more of its arguments given.
func (c *closure) with(args ...value) *closure {
	c.called = true
	bound := *c
	bound.bound = append(slices.Clip(c.bound), args...)
	return &bound
}

// methodOf returns the method with the given name of what b holds.
func (m *machine) methodOf(b *box, name string) *closure {
	c := m.function(symbol.MethodOf(b.typ, name), b.typ.Base().Args())
	recv := b.value
	switch isPointer := b.typ != b.typ.Base(); {
	case c.fn == nil:
	case isPointer && !c.fn.Pointer:
		// The copy is made at the call.
		return &closure{name: c.name, fn: c.fn, bound: []value{recv}, builtin: func(args []value) value {
			return m.invoke(c, append([]value{m.eachCell(args[0], m.loadWhole)}, args[1:]...)...)
		}}
	case !isPointer && c.fn.Pointer:
		recv = pointer{m.newCell(recv)}
	}
	return c.with(recv)
}

// method returns the method with the given name of an interface value.
func (m *machine) method(v value, name string) value {
	return m.split(v, func(v value) value {
		switch v := v.(type) {
		case *box:
			return m.methodOf(v, name)
		case zero:
			m.panic()
		case reflected:
			return &closure{name: symbol.Of("reflect", "Type."+name), bound: []value{v}}
		}
		return &closure{name: symbol.Of("", name), bound: []value{v}}
	})
}

// prepare evaluates a call's operands, and returns them with the call.
func (m *machine) prepare(n *ir.Node) (*Call, value, []value) {
	callee, args := m.eval(n.Args[0]), m.evalAll(n.Args[1:])
	return m.here(n), callee, args
}

// here returns n as a call that the current function makes.
func (m *machine) here(n *ir.Node) *Call {
	f := m.frame
	return &Call{Parent: m.call, In: f.fn, Node: n, InLiteral: f.code != f.fn.Code(), began: f.began, failed: f.failed}
}

// perform runs do as the given call.
func (m *machine) perform(call *Call, do func() value) value {
	if m.pc == cond.False {
		return zero{}
	}
	s := m.sites[call.Node]
	if s == nil {
		s = &site{from: call.Parent}
		m.sites[call.Node] = s
	}
	m.checkWork()
	s.times++
	s.several = s.several || !sameWay(s.from, call.Parent)

	outer, path, oldest, cells, events := m.call, m.path, m.oldest, m.cells, m.events
	m.at(call.Node)
	in, node := m.in, m.node
	m.call, m.path, m.oldest = call, mix(path, maphash.Comparable(m.seed, call.Node)), math.MaxInt
	result := do()
	s.events, s.touches = max(s.events, m.events-events), s.touches || m.oldest <= cells
	s.keeps = s.keeps || refersBack(result, cells)
	m.call, m.path, m.oldest, m.in, m.node = outer, path, min(oldest, m.oldest), in, node
	return result
}

// refersBack reports whether v may be a pointer to one of the first so many cells.
func refersBack(v value, cells int) bool {
	switch v := v.(type) {
	case pointer:
		return v.to.id <= cells
	case *tuple:
		return len(v.of) > 0 && refersBack(v.of[0], cells)
	case *box:
		return refersBack(v.value, cells)
	case *choice:
		return slices.ContainsFunc(v.of, func(alt alternative) bool { return refersBack(alt.value, cells) })
	}
	return isA[*unknown](v)
}

func sameWay(a, b *Call) bool {
	for a != b && a != nil && b != nil && a.Node == b.Node {
		a, b = a.Parent, b.Parent
	}
	return a == b
}

func (m *machine) invoke(callee value, args ...value) value {
	return m.split(callee, func(callee value) value {
		c, ok := callee.(*closure)
		switch {
		case m.pc == cond.False:
			return zero{}
		case callee == zero{}:
			m.panic()
			return zero{}
		case !ok:
			return m.unfollowed(callee, args, m.call != nil && m.call.Node.Private)
		}
		c.called = true
		all := args
		if c.bound != nil {
			all = slices.Concat(c.bound, args)
		}
		switch {
		case c.builtin != nil:
			return c.builtin(all)
		case runtimeapi.InRuntime(c.name.Package()):
			return m.runtime(c, all)
		case c.fn != nil && c.fn.Broken:
			if c.fn.Wires {
				m.blind(cause{kind: lost, in: c.fn, node: c.code, reason: "this function does not compile"})
			}
			return m.unfollowed(c, args, true)
		case c.code != nil:
			return m.study(c, args, all)
		}
		if result := m.library(c, all); result != nil {
			return result
		}
		return m.unfollowed(c, args, m.call != nil && m.call.Node.Private && c.name.Package() == "")
	})
}

// unfollowed calls code that is not followed. If it wires, it may do anything with its arguments.
func (m *machine) unfollowed(callee value, args []value, wires bool) value {
	h, what, turn := gameplay, "this call", false
	switch c := callee.(type) {
	case *closure:
		args, what = slices.Concat(c.bound, args), c.name.Short("")
		if u, ok := append(slices.Clip(c.bound), nil)[0].(*unknown); ok && c.name.Package() == "" {
			m.admit()
			what, turn = c.name.Last(), slices.ContainsFunc(m.tasks, func(t *task) bool { return t.fn.name.Last() == what })
			if u.holder != anyone {
				h = u.holder
			}
			m.strayClose(what)
		} else {
			h = m.holderOf(c.name)
		}
	case *unknown:
		if h, turn = c.holder, true; h == anyone {
			wires = true
		}
	}
	result := &unknown{cause: m.because(input, "it comes from "+what+", which vixvet does not follow"), holder: h, results: true}
	if wires {
		h, turn, result.holder = anyone, true, anyone
		if m.whole() {
			m.lose(cause{kind: lost, in: m.in, node: m.node, reason: "the function that is called here is not known: " + m.doubtOf(firstOf(callee)).Reason})
		}
	}
	if slices.ContainsFunc(args, isFiltered) {
		result.cause.kind = lost
	} else if isPure(h) {
		result.cause.kind = m.derive("", args...).cause.kind
	}
	m.oldest, m.stops = 0, append(m.stops, stop{m.time, m.pc, m.because(lost, what+" may never return"), result})
	for _, arg := range args {
		m.escape(arg, h)
	}
	if h != gameplay || turn || len(m.pending)+len(m.tasks) > 0 && m.leadsToTask(args) {
		m.giveTurn(h)
	} else {
		m.tick(h)
	}
	return result
}

// firstOf returns the receiver of a method, or else the function itself.
func firstOf(callee value) value {
	if c, ok := callee.(*closure); ok && c.bound != nil {
		return c.bound[0]
	}
	return callee
}

// A study sums up the calls of one function from one place, or with one set of arguments.
type study struct {
	times, cost int
	scene       bool // it has begun a frame and filled it
	extended    bool // and its caller has added to that frame
}

type studyKey struct {
	code, from *ir.Node
	arguments  uint64
}

func (m *machine) studyOf(key studyKey) *study {
	if m.studies[key] == nil {
		m.studies[key] = new(study)
	}
	return m.studies[key]
}

// costly is the number of steps from which a call is worth not repeating.
const costly = 200

// study follows a call, unless that would repeat too much. Then the call becomes a
// task, so that what it does is still allowed for, though no longer certain.
func (m *machine) study(c *closure, given, args []value) value {
	key := studyKey{code: c.code}
	if m.call != nil {
		key.from = m.call.Node
	}
	here, active := m.studyOf(key), m.active[c.code]
	here.times++
	if !c.fn.Wires && c.name != "" && (here.cost > maxIdleSteps && here.times > 2 || len(active) > maxRecursion/4 || len(active) > 0 && here.times > maxStudies/8) {
		return m.unfollowed(c, given, false)
	}

	var sign uint64
	var alike *study
	if c.fn.Wires && m.frame.fn != nil && m.lasting(c, given) || len(active) > 0 || here.cost > costly && here.times > 8 {
		sign = m.sign(c.with(given...))
		alike = m.studyOf(studyKey{code: c.code, arguments: sign})
		alike.times++
		switch {
		case len(active) >= maxRecursion, here.times > maxStudies && here.cost > costly, len(active) > 0 && here.times > maxStudies/8:
			return m.handOver(c, mapped(given, m.blurred))
		case count(active, sign) > 0,
			alike.times > 8 && here.times > 8 && here.cost > costly,
			alike.times > 2 && alike.scene && !alike.extended && (m.running != nil || alike.times > 4):
			return m.handOver(c, given)
		}
	}

	steps, frames := m.steps, len(m.Frames)
	m.active[c.code], m.scenes = append(active, sign), append(m.scenes, scene{alike, frames})
	result := m.enter(c, args)
	m.active[c.code], m.scenes, here.cost = active, m.scenes[:len(m.scenes)-1], m.steps-steps
	if alike != nil && alike.scene {
		for _, f := range m.Frames[frames:] {
			f.scene = alike
		}
	}
	return result
}

// A scene is a call under way, which may turn out to begin a frame and fill it.
type scene struct {
	study  *study
	frames int // how many there were before
}

// lasting reports whether a function is given only constants and objects that outlive the running task.
func (m *machine) lasting(c *closure, args []value) bool {
	return c.name != "" && !slices.ContainsFunc(slices.Concat(c.bound, args), func(v value) bool {
		if b, ok := v.(*box); ok {
			v = b.value
		}
		p, ok := v.(pointer)
		return !isData(v) && (!ok || p.to.generation != nil && p.to.generation == m.generation)
	})
}

func (m *machine) blurred(v value) value {
	if _, isList := v.(*list); isList {
		return m.forget(v, m.because(lost, "this call is made too often to follow each"))
	}
	if slices.ContainsFunc(alternatives(v), func(a alternative) bool { return isData(a.value) && a.value != zero{} }) {
		return m.unknown(lost, "this call is made too often to follow each")
	}
	return v
}

func (m *machine) handOver(c *closure, args []value) value {
	if m.call != nil {
		m.handed[m.call.Node] = true
	}
	t := m.retain(c.with(args...), recursion, m.pc)
	m.admit()
	m.oldest = 0
	for t := m.byID[t.id]; t != nil && m.mayRun(t, func(*task) bool { return true }) && (t.runs == 0 || m.isStale(t)); {
		m.runTask(t)
	}
	m.tick(recursion)
	m.interfered, m.framed = m.clock, m.clock
	result := m.unknown(lost, "this call recurs, or is made too often to follow each")
	if result.results = true; c.code.Fails {
		result.result(len(c.code.Args[ir.Results].Args) - 1).cause.kind = input
	}
	return result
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

func mapped[T, U any](from []T, f func(T) U) []U {
	to := make([]U, len(from))
	for i, v := range from {
		to[i] = f(v)
	}
	return to
}

func count[T comparable](list []T, v T) int {
	n := 0
	for _, x := range list {
		if x == v {
			n++
		}
	}
	return n
}
