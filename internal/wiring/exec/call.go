package exec

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/solve"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// Function returns the function with the given name as a value.
func (m *Machine) Function(name symbol.Name, typeArgs []typekey.Key) *domain.Closure {
	c := &domain.Closure{Name: name, TypeArgs: typeArgs, Func: m.code.Func(name)}
	if c.Func != nil {
		c.Code, c.Types = c.Func.Code(), c.Func.Bind(typeArgs)
	}
	return c
}

// MethodOf returns the method with the given name of what b holds.
func (m *Machine) MethodOf(b *domain.Box, name string) *domain.Closure {
	c, receiver := m.Function(symbol.MethodOf(b.Type, name), b.Type.Base().Args()), b.Value
	switch isPointer := b.Type != b.Type.Base(); {
	case c.Func == nil:
	case isPointer && !c.Func.Pointer:
		// The copy is made at the call.
		return &domain.Closure{Name: c.Name, Func: c.Func, Bound: []value{receiver}, Builtin: func(args []value) value {
			return m.Invoke(c.With(m.EachCell(args[0], m.Load)), args[1:]...)
		}}
	case !isPointer && c.Func.Pointer:
		receiver = m.New(receiver)
	}
	return c.With(receiver)
}

// Method returns the method with the given name of an interface value.
func (m *Machine) Method(v value, name string) value {
	return m.Split(v, func(v value) value {
		switch v := v.(type) {
		case *domain.Box:
			return m.MethodOf(v, name)
		case domain.Zero:
			m.Panic()
		case domain.FuncSystem:
			return v.Update()
		case domain.Type:
			return &domain.Closure{Name: symbol.Of("reflect", "Type."+name), Bound: []value{v}}
		}
		return &domain.Closure{Name: symbol.Of("", name), Bound: []value{v}} // of no package, as the type is not known
	})
}

// prepare evaluates a call's operands, and returns them with the call.
func (m *Machine) prepare(n *ir.Node) (*trace.Call, value, []value) {
	operands := m.evalAll(n.Args)
	return m.here(n), operands[0], operands[1:]
}

// here returns n as a call that the current function makes.
func (m *Machine) here(n *ir.Node) *trace.Call {
	f := m.frame
	return &trace.Call{Parent: m.Call, In: f.fn, Node: n, InLiteral: f.code != f.fn.Code(), Began: f.began, Failed: f.failed}
}

// perform runs do as the given call.
func (m *Machine) perform(call *trace.Call, do func() value) value {
	if !m.Live() {
		return domain.Nil
	}
	m.CheckWork()
	m.Count(call)
	m.at(call.Node)
	outer, path, in, node := m.Call, m.Path, m.In, m.Node
	m.Call, m.Path = call, domain.Mix(path, domain.Hash(m.State, call.Node))
	result := do()
	m.Call, m.Path, m.In, m.Node = outer, path, in, node
	return result
}

// Invoke calls a function value.
func (m *Machine) Invoke(callee value, args ...value) value {
	return m.Split(callee, func(callee value) (result value) {
		c, known := callee.(*domain.Closure)
		wires := m.Call != nil && (m.Call.Node.Private || m.Call.Node.Generic && m.frame.carries)
		switch {
		case !m.Live(), callee == domain.Nil:
			m.Panic()
			return domain.Nil
		case !known:
			return m.Unfollowed(callee, args, wires)
		}
		all := slices.Concat(c.Bound, args)
		switch {
		case c.Builtin != nil:
			return c.Builtin(all)
		case c.Func == nil:
			result, wires = m.model.Apply(c, all), wires && c.Name.Package() == ""
		case !c.Func.Broken:
			result, wires = m.Follow(c, args, func() value { return m.enter(c, all) }), false
		case c.Func.Wires:
			m.Blind(trace.Cause{Kind: trace.Lost, In: c.Func, Node: c.Code, Reason: "this function does not compile"})
			fallthrough
		default:
			wires = true
		}
		if result == nil {
			return m.Unfollowed(c, args, wires)
		}
		return result
	})
}

// Unfollowed calls code that is not followed, which may do anything to what it can reach. If it wires, that takes in the runtime's objects.
func (m *Machine) Unfollowed(callee value, args []value, wires bool) value {
	// Gameplay is taken to call a task only where that is likely, and otherwise in the next frame.
	h, what, callsBack := domain.Gameplay, "this call", false
	switch c := callee.(type) {
	case *domain.Unknown:
		h, callsBack, wires = c.Holder, true, wires || c.Holder == domain.Anyone
	case *domain.Closure:
		h, what, args = m.HolderOf(c.Name.Package()), c.Name.Short(""), slices.Concat(c.Bound, args)
		if h == domain.Gameplay && len(c.TypeArgs) > 0 {
			m.Escape(&domain.Tuple{Of: args}, solve.Reflection)
		}
		if c.Name.Package() == "" {
			h, what, callee = domain.Gameplay, c.Name.Last(), c.Bound[0]
			m.Dispatch(what)
			callsBack = m.HasTask(func(t *solve.Task) bool { return t.Func.Name.Last() == what })
			if u, ok := callee.(*domain.Unknown); ok && u.Holder != domain.Anyone {
				h = u.Holder
			}
			if what == "Close" && !m.Whole() {
				m.StrayClasses(solve.FrameClass) // it may be a loop's
			}
		}
	}
	if wires {
		h = domain.Anyone
		if m.Whole() {
			m.Lose(m.Because(trace.Lost, "the function that is called here is not known: "+m.DoubtOf(callee).Reason))
		}
	}
	result := m.UnknownResults(trace.Input, "it comes from "+what+", which vixvet does not follow")
	result.Holder = h
	if slices.ContainsFunc(args, isFiltered) || h.IsLibrary() && m.computesWith(args) {
		result.Cause.Kind = trace.Lost
	} else if h == domain.Gameplay || isMethod(callee) || slices.ContainsFunc(args, domain.MayBe[domain.Pointer]) {
		result.Cause.Kind = trace.Timing // it may tell what earlier calls have done
	}
	if m.Call != nil && m.Call.Node.Result > 0 {
		result.Result(0).NilWith = result.Result(m.Call.Node.Result)
	}
	m.Stops = append(m.Stops, trace.Stop{Time: m.Time, When: m.PC, Cause: m.Because(trace.Lost, what+" may never return"), Awaited: result.Wanted})

	all := &domain.Tuple{Of: args}
	m.Escape(all, h)
	if h == "reflect" || h == "errors" || h != domain.Gameplay && slices.ContainsFunc(args, hasStructs) {
		// It may move them whole, unexported fields and all.
		result.Holder = m.Surrender(result.Cause, all).Holder
	}
	if h != domain.Gameplay || callsBack || m.MayCallTasks(all) {
		m.GiveTurn(h)
	} else {
		m.Tick(h)
	}
	if h.IsLibrary() && domain.Is[*domain.Unknown](callee) && m.MayCallTasks(all) {
		m.GiveTurn(domain.Gameplay) // the library may have handed back a function of the game's
	}
	if m.Recovers(0) { // elsewhere a panic ends the program, and so changes nothing that follows
		m.Under(m.Decide(trace.Cause{At: m.Because(trace.Input, "it depends on whether this call panics").Doubt()}), m.Panic)
	}
	return result
}

func isMethod(callee value) bool {
	c, ok := callee.(*domain.Closure)
	return ok && c.Name.Receiver() != ""
}

// isFiltered reports whether v is a piece of wiring that a filter would look at, or what a library has made of one. What code that is not followed
// makes of it may then be decided by source, and let through only what is right.
func isFiltered(v value) bool {
	switch v := v.(type) {
	case interface{ IsListed() }, domain.Type: // a declaration, or its type
		return true
	case *domain.Unknown:
		return v.Cause.Kind == trace.Lost && v.Holder != domain.Gameplay
	case *domain.Box:
		return v.Made != nil && (slices.Contains(v.Methods, "Configure") || slices.Equal(v.Methods, []string{"Update"}))
	}
	return false
}

// computesWith reports whether the current call is given a known value that the program has worked out, as a filter
// over a table is. Given only constants, as in os.Getenv("MUTE"), it is asking the world outside.
func (m *Machine) computesWith(args []value) bool {
	if m.Call == nil || m.Call.Node.Op != ir.Call {
		return false
	}
	written := m.Call.Node.Args[1:]
	for i, v := range args[max(0, len(args)-len(written)):] {
		op := written[i].Op
		isConstant := op == ir.Zero || op == ir.String || op == ir.Integer || op == ir.Float || op == ir.Not || op == ir.Box
		if !isConstant && (domain.MayBe[domain.Text](v) || domain.MayBe[domain.Int](v) || domain.MayBe[*domain.List](v) || domain.MayBe[*domain.Box](v)) {
			return true
		}
	}
	return false
}

// hasStructs reports whether v is a slice of structs, or holds one.
func hasStructs(v value) bool {
	return slices.ContainsFunc(domain.Alternatives(domain.Unbox(v)), func(alt domain.Alternative) bool {
		l, ok := alt.Value.(*domain.List)
		return ok && slices.ContainsFunc(l.Items, func(it domain.Item) bool {
			return it.Cell.Fields != nil || domain.MayBe[*domain.Record](it.Cell.Last().Value)
		})
	})
}

// Spawn starts a goroutine.
func (m *Machine) Spawn(callee value, args []value) {
	m.Each(callee, func(v value) {
		if c, ok := v.(*domain.Closure); ok && solve.IsFollowed(c) {
			m.Retain(c.With(args...), solve.Goroutine, m.PC)
		} else {
			m.Escape(v, solve.Goroutine) // it goes on after this
			m.Unfollowed(v, args, false)
		}
	})
	m.GiveTurn(solve.Goroutine)
}
