package exec

import (
	"fmt"
	"go/token"
	"slices"
	"strconv"

	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// evalAll returns the values of some operands. Like the compiler, it reads variables
// after it has made the calls, which "return config, load(&config)" relies on.
func (m *Machine) evalAll(nodes []*ir.Node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		if len(nodes) == 1 || !isPlain(n) {
			values[i] = m.eval(n)
		}
	}
	for i, n := range nodes {
		if values[i] == nil {
			values[i] = m.eval(n)
		}
	}
	return values
}

// plainOps are the operations, besides those on variables, that the compiler leaves until the calls have been made.
var plainOps = []ir.Op{ir.Zero, ir.String, ir.Integer, ir.Addr, ir.Struct, ir.Set, ir.List, ir.Binary, ir.Not, ir.Convert, ir.Box, ir.Ref, ir.Bind, ir.Method}

// isPlain reports whether n only reads variables.
func isPlain(n *ir.Node) bool {
	return (n.Op <= ir.Deref || slices.Contains(plainOps, n.Op)) && !slices.ContainsFunc(n.Args, func(arg *ir.Node) bool { return !isPlain(arg) })
}

// evalPair returns the values of n's two operands.
func (m *Machine) evalPair(n *ir.Node) (x, y value) {
	values := m.evalAll(n.Args)
	return values[0], values[1]
}

// eval returns the value of an expression that has one.
func (m *Machine) eval(n *ir.Node) value {
	v := m.evalResults(n)
	if u, ok := v.(*domain.Unknown); n.Op == ir.Call || ok && u.Results {
		return m.Pick(v, 0)
	}
	return v
}

// evalResults is eval for an expression that may have several results.
func (m *Machine) evalResults(n *ir.Node) value {
	if !m.Live() {
		return domain.Nil
	}
	m.Steps++
	switch n.Op {
	case ir.Local, ir.Global, ir.Field, ir.Deref, ir.Index, ir.Entry:
		return m.EachCell(m.variable(n, false), func(c *cell) value {
			c.Whole = c.Whole || n.Whole
			return m.Load(c)
		})
	case ir.Find:
		table, key := m.evalPair(n)
		v, present := m.Find(m.Current(table, m.classOf(n)), key)
		return domain.Results(v, domain.Bool(present))
	case ir.Unknown:
		if n.Args == nil {
			return m.Unknown(trace.Input, domain.Unworked)
		}
		return m.Surrender(m.Because(trace.Input, domain.Unworked), m.evalAll(n.Args)...)
	case ir.Derived:
		return m.Derive(domain.Unworked, m.evalAll(n.Args)...)
	case ir.String:
		s, _ := strconv.Unquote(n.Literal)
		return domain.Text{S: s}
	case ir.Integer:
		i, _ := strconv.ParseInt(n.Literal, 10, 64)
		return domain.Int(i)
	case ir.Float:
		f, _ := strconv.ParseFloat(n.Literal, 64)
		return domain.Float(f)
	case ir.Addr:
		return m.classify(m.variable(n.Args[0], true), n)
	case ir.Struct:
		r := &domain.Record{Type: m.fill(n.Type)}
		for i, v := range m.evalAll(domain.Map(n.Args, func(set *ir.Node) *ir.Node { return set.Args[0] })) {
			r.Fields = append(r.Fields, domain.Member{Name: n.Args[i].Member, Class: n.Args[i].Class, Value: v})
		}
		return r
	case ir.List:
		return m.NewList(m.classOf(n), m.evalAll(n.Args)...)
	case ir.Map:
		table := m.NewMap(m.classOf(n))
		for pair := range slices.Chunk(n.Args, 2) {
			m.Enter(table, m.eval(pair[0]), m.eval(pair[1]))
		}
		return table
	case ir.Elements:
		return m.EachCell(m.variable(n.Args[0], true), func(c *cell) value { return wholes(m.Elements(c, n.Length, n.Class), n) })
	case ir.Make:
		return wholes(m.Make(m.classOf(n), m.evalAll(n.Args)), n)
	case ir.Slice:
		x := domain.Map(n.Args, m.evalUnlessBlank)
		return m.Slice(x[0], x[1], x[2], x[3] != nil && x[3] == x[2])
	case ir.Append:
		to, more := m.evalPair(n)
		if n.Args[0].Op == ir.Slice { // as in append(x[:0], y)
			m.changing(to, n)
		}
		return m.Append(to, more, m.classOf(n))
	case ir.Copy:
		to, from := m.evalPair(n)
		return m.Copy(m.changing(to, n), from)
	case ir.Len:
		return m.Len(m.Current(m.eval(n.Args[0]), m.classOf(n)))
	case ir.Binary:
		x, y := m.evalPair(n)
		if n.Operator == token.EQL {
			return domain.Bool(m.Equal(x, y))
		}
		return m.Compute(x, n.Operator, y, n.Basic)
	case ir.Not:
		return domain.Bool(m.test(n.Args[0]).Not())
	case ir.And:
		left, right := m.test(n.Args[0]), cond.False
		m.Under(left, func() { right = m.test(n.Args[1]) })
		return domain.Bool(m.And(left, right))
	case ir.Convert:
		return m.Convert(m.eval(n.Args[0]), n.Basic)
	case ir.Box:
		return m.box(m.eval(n.Args[0]), n)
	case ir.Assert:
		return m.Split(m.eval(n.Args[0]), func(v value) value { return m.assert(v, n) })
	case ir.Ref:
		c := m.Function(n.Name, domain.Map(n.TypeArgs, m.fill))
		c.Made, c.Carries = m.made(n), n.Private || m.frame.carries && n.TypeArgs != nil
		return c
	case ir.Bind:
		return m.evalResults(n.Args[0]).(*domain.Closure).With(m.eval(n.Args[1]))
	case ir.Method:
		return m.Method(m.eval(n.Args[0]), n.Member)
	case ir.Closure:
		c := &domain.Closure{Func: m.frame.fn, Code: n, Types: m.frame.types, Carries: m.frame.carries, Captured: domain.Map(n.Args[ir.Captured].Args, m.local)}
		if !m.Whole() && c.Func.Wires {
			m.literals = append(m.literals, domain.Alternative{When: m.PC, Value: c})
		}
		return c
	case ir.Call:
		call, callee, args := m.prepare(n)
		return m.perform(call, func() value { return m.Invoke(callee, args...) })
	case ir.Pick:
		all := m.evalResults(n.Args[0])
		if n.Args[0].Op == ir.Assert && n.Result == 0 { // x.(T) goes on only if it holds
			m.Under(m.Test(m.Pick(all, 1)).Not(), m.Panic)
		}
		return m.Pick(all, n.Result)
	case ir.Keep:
		v := m.evalResults(n.Args[0])
		m.frame.vars[n.Var] = m.NewCell(v)
		return v
	case ir.Block:
		return m.evalAll(n.Args)[len(n.Args)-1]
	case ir.Receive:
		m.eval(n.Args[0])
		return m.communicate()
	case ir.Ready:
		return m.Unknown(trace.Timing, "it depends on what a channel holds")
	case ir.Recover:
		return m.recover()
	case ir.Panic:
		m.Escape(&domain.Tuple{Of: m.evalAll(n.Args)}, domain.Gameplay) // to whoever recovers
		m.Abort()
	case ir.Exit:
		m.Derive("", m.evalAll(n.Args)...)
		m.Exit()
	}
	return domain.Nil
}

// wholes returns the list that n makes. If its elements are structs it notes that, which their zero values do not show.
func wholes(list value, n *ir.Node) value {
	domain.Parts(list, func(value) {}, func(element *cell) { element.Whole = element.Whole || n.Whole })
	return list
}

// classOf returns the class of the elements that n makes. In generic code that depends on the type arguments.
func (m *Machine) classOf(n *ir.Node) ir.Class {
	if n.Type != "" {
		return ir.ClassOf(string(m.fill(n.Type)))
	}
	return n.Class
}

// changing returns the container whose elements n writes. One that is not known may be any of its class.
func (m *Machine) changing(container value, n *ir.Node) value {
	if domain.MayBe[*domain.Unknown](container) {
		m.StrayClasses(m.classOf(n))
	}
	return container
}

func (m *Machine) evalUnlessBlank(n *ir.Node) value {
	if n.Op == ir.Blank {
		return nil
	}
	return m.eval(n)
}

// test returns the condition that a bool expression is true.
func (m *Machine) test(n *ir.Node) cond.Cond { return m.Test(m.eval(n)) }

func (m *Machine) local(n *ir.Node) *cell {
	if m.frame.vars[n.Var] == nil {
		m.frame.vars[n.Var] = m.NewCell(m.Unknown(trace.Lost, "a goto has jumped over its declaration"))
	}
	return m.frame.vars[n.Var]
}

// variable returns a pointer to the variable that n denotes, or else to a new one with n's value.
func (m *Machine) variable(n *ir.Node, write bool) value {
	return m.locate(n, m.evalAll(operandsOf(n)), write)
}

// operandsOf returns the expressions that say which variable n denotes.
func operandsOf(n *ir.Node) []*ir.Node {
	switch n.Op {
	case ir.Blank, ir.Local, ir.Define, ir.Global:
		return nil
	case ir.Field:
		return operandsOf(n.Args[0])
	case ir.Index, ir.Entry, ir.Deref:
		return n.Args
	}
	return []*ir.Node{n}
}

// locate is variable, given the values of n's operands.
func (m *Machine) locate(n *ir.Node, operands []value, write bool) value {
	switch n.Op {
	case ir.Local:
		return domain.Pointer{To: m.local(n)}
	case ir.Global:
		c := m.global(n.Name, n.Class)
		// A library exports a variable of type error to stand for one kind of failure, as io.EOF does.
		if u, ok := c.Writes[0].Value.(*domain.Unknown); ok && n.Fails && u.Holder != domain.Gameplay && u.Holder != domain.Anyone {
			u.NotNil, c.Holds = true, nil
		}
		return domain.Pointer{To: c}
	case ir.Field:
		return m.EachCell(m.locate(n.Args[0], operands, write), func(c *cell) value {
			f := m.Field(c, n.Member, n.Class)
			f.Whole = f.Whole || n.Whole
			return domain.Pointer{To: f}
		})
	case ir.Index:
		return m.classify(m.Element(m.Current(operands[0], m.classOf(n)), operands[1], write), n)
	case ir.Entry:
		v, _ := m.Find(m.Current(operands[0], m.classOf(n)), operands[1])
		return m.New(v)
	case ir.Deref:
		return m.classify(m.Deref(operands[0]), n)
	}
	return m.New(operands[0])
}

// classify notes the class that an Addr, a Deref or an Index gives to what the pointer p points to. Of several, one that gameplay writes counts.
func (m *Machine) classify(p value, n *ir.Node) value {
	for _, alt := range domain.Alternatives(p) {
		if p, ok := alt.Value.(domain.Pointer); ok {
			p.To.Root().Pinned, p.To.Whole = p.To.Root().Pinned || n.Op == ir.Addr, p.To.Whole || n.Whole
			if n.Class != 0 && (p.To.Pointee == 0 || m.code.Writes(n.Class)) {
				p.To.Pointee = n.Class
			}
		}
	}
	return p
}

// maxParts bounds what an interface holds, if it does not point to them, as a struct of two such interfaces doubles.
const maxParts = 4_096

func (m *Machine) box(v value, n *ir.Node) value {
	t, parts := m.fill(n.Type), 0
	var count func(value)
	count = func(v value) {
		parts++
		if parts <= maxParts {
			domain.Parts(v, count, func(*cell) {})
		}
	}
	count(v)
	switch {
	case t.IsInterface():
		return v
	case !t.Known():
		return m.Forget(v, m.Because(trace.Input, "its type is a type parameter that is not known"))
	case parts > maxParts:
		return m.Forget(v, m.Because(trace.Lost, fmt.Sprint("this value has more than ", maxParts, " parts")))
	}
	return &domain.Box{Type: t, Value: v, Methods: n.Methods, Any: n.Methods == nil, Made: m.made(n)}
}

// made returns where n makes a value that may be a system or a module, or nil if it makes none.
func (m *Machine) made(n *ir.Node) *trace.Call {
	if n.Pos == (place.Pos{}) {
		return nil
	}
	return m.here(n)
}

// assert returns v.(T), and whether that holds.
func (m *Machine) assert(v value, n *ir.Node) value {
	t, holds, as := m.fill(n.Type), cond.False, v
	switch x := v.(type) {
	case domain.Zero:
	case *domain.Unknown:
		holds = m.And(m.Ask(x, "is a", domain.Type(t)), m.IsNil(x).Not())
		if !t.IsInterface() {
			as = x.Part(string(t))
		}
	case *domain.Box:
		if t.IsInterface() {
			wider := *x
			wider.Methods = slices.Concat(x.Methods, n.Methods)
			holds, as = m.implements(x.Type, t, n), &wider
		} else if t.Known() {
			holds, as = cond.Of(x.Type == t), x.Value
		} else {
			return m.assert(m.Forget(v, m.Because(trace.Lost, domain.Unworked)), n)
		}
	default:
		return m.assert(m.Forget(v, m.Because(trace.Lost, domain.Unworked)), n)
	}
	return domain.Results(m.Either(holds, as, domain.Nil), domain.Bool(holds))
}

// implements returns the condition that t has the methods of the interface that n asserts.
func (m *Machine) implements(t, iface typekey.Key, n *ir.Node) cond.Cond {
	if shape, ok := m.code.Shape(t); n.Type.Known() && (len(n.Shape) == 0 || ok && t.Base().Args() == nil) {
		return cond.Of(shape.Has(n.Shape))
	}
	return m.Ask(m.Twin(string(t), trace.Lost, "vixvet does not know the methods of "+t.String()), "is a", domain.Type(iface))
}
