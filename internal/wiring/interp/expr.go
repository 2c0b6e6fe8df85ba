package interp

import (
	"math"
	"strconv"

	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// maxMade is the longest slice or array whose elements are told apart before they are set.
const maxMade = 1024

func (m *machine) evalAll(nodes []*ir.Node) []value {
	values := make([]value, len(nodes))
	for i, n := range nodes {
		values[i] = m.eval(n)
	}
	return values
}

func (m *machine) eval(n *ir.Node) value {
	if m.guard == nil {
		return new(unknown)
	}
	m.spend(1)
	switch n.Op {
	case ir.Local, ir.Global, ir.Field, ir.Index, ir.Deref:
		return m.load(m.variable(n, false))
	case ir.Unknown:
		return m.escape(m.evalAll(n.Kids)...)
	case ir.Inert:
		return m.inspect(m.evalAll(n.Kids)...)
	case ir.Zero:
		return zero{}
	case ir.String:
		if s, err := strconv.Unquote(n.Text); err == nil {
			return scalar{text: s}
		}
	case ir.Number:
		if f, err := strconv.ParseFloat(n.Text, 64); err == nil {
			return scalar{number: f}
		}
	case ir.Bool:
		return truth(n.N != 0)
	case ir.Addr:
		return pointer{m.variable(n.Kids[0], true)}
	case ir.Struct:
		home := m.holder(zero{})
		for i := 0; i < len(n.Kids); i += 2 {
			v := m.eval(n.Kids[i+1])
			f := m.literalField(home, n.Kids[i])
			f.writes[0].value = m.copyInto(f, v)
		}
		return m.load(home)
	case ir.List:
		l := m.newList(m.evalAll(n.Kids)...)
		l.array = n.N == 1
		return l
	case ir.Map:
		l := &list{header: m.newCell(zero{}), made: m.guard}
		for i := 0; i < len(n.Kids); i += 2 {
			l.items = append(l.items, item{key: m.eval(n.Kids[i]), cell: m.newCell(m.eval(n.Kids[i+1]))})
		}
		return l
	case ir.Array:
		return m.array(m.variable(n.Kids[0], false), n.N)
	case ir.Make:
		if length, ok := position(m.eval(n.Kids[0]), maxMade); ok {
			return m.zeros(length)
		}
	case ir.Slice:
		var operands [3]value
		for i, kid := range n.Kids {
			if kid.Op != ir.Blank {
				operands[i] = m.eval(kid)
			}
		}
		return m.sliced(operands[0], operands[1], operands[2])
	case ir.Append:
		return m.appended(m.eval(n.Kids[0]), m.eval(n.Kids[1]))
	case ir.Find:
		c, present := m.entry(m.eval(n.Kids[0]), m.eval(n.Kids[1]), false)
		return results(m.load(c), present)
	case ir.Len:
		return m.length(m.eval(n.Kids[0]))
	case ir.Binary:
		return m.binary(n)
	case ir.Box:
		return m.box(m.eval(n.Kids[0]), m.fill(n.Types[0]))
	case ir.Assert:
		return m.assert(m.eval(n.Kids[0]), m.fill(n.Types[0]))
	case ir.Ref:
		m.trace.reached[n] = true
		args := make([]typekey.Key, len(n.Types))
		for i, k := range n.Types {
			args[i] = m.fill(k)
		}
		return m.function(symbol.Name(n.Text), args)
	case ir.Bind:
		recv := m.eval(n.Kids[1])
		if c, ok := m.eval(n.Kids[0]).(*closure); ok {
			c.recv = m.load(m.newCell(recv))
			return c
		}
	case ir.Method:
		for _, ref := range n.Kids[1:] {
			m.trace.reached[ref] = true
		}
		method := m.method(m.eval(n.Kids[0]), n.Text)
		if c, ok := method.(*closure); ok && c.name == "" && n.N == 1 {
			c.name = symbol.Of("", n.Text) // such as Error or Write, which wires nothing
		}
		return method
	case ir.Closure:
		c := &closure{fn: m.frame.fn, code: n, types: m.frame.types, captured: map[int]*cell{}, made: m.guard}
		for _, v := range n.Kids[1].Kids {
			c.captured[v.N] = m.variable(v, false)
		}
		m.keep(c)
		return c
	case ir.Call:
		return m.prepare(n)()
	case ir.Pick:
		return pick(m.eval(n.Kids[0]), n.N)
	case ir.Keep:
		v := m.eval(n.Kids[0])
		m.frame.vars[n.N] = m.holder(v)
		return v
	case ir.Exit:
		m.escape(m.evalAll(n.Kids)...)
		m.guard = nil
	}
	return new(unknown)
}

func (m *machine) literalField(home *cell, path *ir.Node) *cell {
	if path.Op != ir.Field {
		return home
	}
	return m.field(m.literalField(home, path.Kids[0]), path.Text)
}

// variable returns the cell that n denotes, or else a new one with n's value.
func (m *machine) variable(n *ir.Node, write bool) *cell {
	switch n.Op {
	case ir.Local:
		if m.frame.vars[n.N] == nil {
			m.frame.vars[n.N] = m.foreignCell() // a goto has jumped over its declaration
		}
		return m.frame.vars[n.N]
	case ir.Global:
		return m.global(symbol.Name(n.Text))
	case ir.Field:
		c := m.variable(n.Kids[0], write)
		if n.N == 1 {
			if f := m.app(c).field(n.Text); f != nil {
				return f
			}
		}
		return m.field(c, n.Text)
	case ir.Index:
		return m.element(m.eval(n.Kids[0]), m.eval(n.Kids[1]), write)
	case ir.Deref:
		return m.deref(m.eval(n.Kids[0]))
	}
	return m.newCell(m.eval(n))
}

func (m *machine) assign(to *ir.Node, v value) {
	switch to.Op {
	case ir.Blank:
		ignore(v)
	case ir.Define:
		m.frame.vars[to.N] = m.newCell(v)
	default:
		m.overwrite(m.variable(to, true), v)
	}
}

// overwrite stores v in c, which is then no longer the loop or the registry that it may have been.
func (m *machine) overwrite(c *cell, v value) {
	if c.role != nil {
		m.release(c)
		c.role = nil
	}
	m.store(c, v)
}

func (m *machine) zeros(n int) *list {
	m.spend(n / 4)
	l := new(list)
	for range n {
		l.items = append(l.items, item{cell: m.newCell(zero{})})
	}
	return l
}

// array returns the array of the given length in c.
func (m *machine) array(c *cell, length int) value {
	v := m.load(c)
	if v != (zero{}) {
		return v
	}
	var fuller value = new(unknown)
	if length <= maxMade {
		l := m.zeros(length)
		l.array = true
		for _, it := range l.items {
			it.cell.id, it.cell.owner = c.id, c.owner
		}
		fuller = l
	}
	c.replace(v, fuller)
	return fuller
}

func (m *machine) box(v value, t typekey.Key) value {
	switch {
	case t.IsInterface():
		return v
	case !t.Known():
		return m.escape(v)
	}
	return &box{typ: t, value: m.load(m.newCell(v)), made: m.guard}
}

func (m *machine) assert(v value, t typekey.Key) value {
	m.inspect(v)
	b, ok := v.(*box)
	switch {
	case t.IsInterface():
		return results(v, new(unknown))
	case !ok || !t.Known():
		return results(m.escape(v), new(unknown))
	case b.typ == t:
		return results(b.value, truth(true))
	}
	return results(zero{}, truth(false))
}

func (m *machine) binary(n *ir.Node) value {
	left := m.eval(n.Kids[0])
	if n.Text == "&&" || n.Text == "||" {
		return m.logical(left, n.Kids[1], n.Text == "||")
	}
	right := m.eval(n.Kids[1])
	x, ok1 := asScalar(left)
	y, ok2 := asScalar(right)
	if ok1 && ok2 {
		if result, ok := compute(x, n.Text, y, n.N == 1); ok {
			result.soft = x.soft || y.soft
			return result
		}
	} else if isSet(left) && right == (zero{}) || isSet(right) && left == (zero{}) {
		return truth(n.Text == "!=")
	}
	m.inspect(left, right)
	return &unknown{exits: append(exitsOf(left), exitsOf(right)...)}
}

// logical evaluates left || right, or left && right if stop is false.
func (m *machine) logical(left value, right *ir.Node, stop bool) value {
	m.inspect(left)
	ignore(left) // only some errors may end the caller
	if yes, known := decided(left); known && yes == stop {
		return left
	} else if known {
		return m.eval(right)
	}
	if m.guard == nil {
		return left
	}
	var v value
	m.perhaps(func() { v = m.eval(right) })
	if yes, known := decided(v); known && yes == stop {
		return v
	}
	return m.inspect(v)
}

// isSet reports whether v is certainly not nil.
func isSet(v value) bool {
	switch v := v.(type) {
	case pointer, *box, *closure:
		return true
	case *list:
		return !v.array && v.exact() > 0
	}
	return false
}

// maxText bounds a string that doubles in a loop.
const maxText = 1 << 16

// compute returns x op y. One of a scalar's two parts is always zero, so both can be operated on.
func compute(x scalar, op string, y scalar, integers bool) (scalar, bool) {
	a, b := x.number, y.number
	var n float64
	switch op {
	case "==", "!=":
		return truth((x.text == y.text && a == b) == (op == "==")), true
	case "<":
		return truth(x.text < y.text || a < b), true
	case "<=":
		return truth(x.text <= y.text && a <= b), true
	case ">":
		return compute(y, "<", x, integers)
	case ">=":
		return compute(y, "<=", x, integers)
	case "+":
		n = a + b
	case "-":
		n = a - b
	case "*":
		n = a * b
	case "/":
		if n = a / b; integers {
			n = math.Trunc(n)
		}
	case "%":
		n = math.Mod(a, b)
	case "&":
		n = float64(int64(a) & int64(b))
	case "|":
		n = float64(int64(a) | int64(b))
	case "^":
		n = float64(int64(a) ^ int64(b))
	case "&^":
		n = float64(int64(a) &^ int64(b))
	default:
		return scalar{}, false
	}
	const exact = 1 << 53
	return scalar{text: x.text + y.text, number: n}, len(x.text)+len(y.text) < maxText && (!integers || math.Abs(n) < exact)
}
