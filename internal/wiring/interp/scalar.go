package interp

import (
	"cmp"
	"fmt"
	"go/token"
	"go/types"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// test returns the condition that the bool v is true.
func (m *machine) test(v value) cond.Cond {
	return m.where(v, func(v value) cond.Cond {
		switch v := v.(type) {
		case truth:
			return cond.Cond(v)
		case *unknown:
			return m.equals(v, zeroKey).Not()
		}
		return cond.False
	})
}

// where returns the condition that f holds of whichever value v has.
func (m *machine) where(v value, f func(value) cond.Cond) cond.Cond {
	c, ok := v.(*choice)
	if !ok {
		return f(v)
	}
	holds := cond.False
	for _, alt := range c.of {
		if m.and(m.pc, alt.when) != cond.False {
			holds = m.or(holds, m.and(alt.when, f(alt.value)))
		}
	}
	return holds
}

const zeroKey = ""

// keyOf spells a known value so that values of one type are equal just if their keys are.
func keyOf(v value) (string, bool) {
	switch v := v.(type) {
	case zero:
		return zeroKey, true
	case text:
		return v.s, !v.soft
	case integer:
		if v == 0 {
			return zeroKey, true
		}
		return strconv.FormatInt(int64(v), 10), true
	case float:
		if v == 0 {
			return zeroKey, true
		}
		return strconv.FormatFloat(float64(v), 'f', -1, 64), !math.IsNaN(float64(v))
	case truth:
		if cond.Cond(v) == cond.False {
			return zeroKey, true
		}
		return "true", cond.Cond(v) == cond.True
	case reflected:
		return string(v), true
	case pointer:
		return fmt.Sprintf("%p", v.to), true
	case *Composition:
		return fmt.Sprintf("%p", v), true
	case *box:
		inner, ok := keyOf(v.value)
		return string(v.typ) + " " + inner, ok
	case *record:
		var fields []string
		for _, f := range v.fields {
			if key, ok := keyOf(f.value); !ok {
				return "", false
			} else if key != zeroKey {
				fields = append(fields, f.name+strconv.Quote(key))
			}
		}
		slices.Sort(fields)
		return strings.Join(fields, ""), v.rest == nil
	}
	return "", false
}

// equal returns the condition that a == b.
func (m *machine) equal(a, b value) cond.Cond {
	return m.where(a, func(a value) cond.Cond {
		return m.where(b, func(b value) cond.Cond { return m.same(m.firm(a), m.firm(b)) })
	})
}

func (m *machine) isNil(v value) cond.Cond { return m.equal(v, zero{}) }

// firm replaces a string that a build may set by an unknown.
func (m *machine) firm(v value) value {
	if t, ok := v.(text); ok && t.soft {
		return m.twin(t)
	}
	return v
}

func (m *machine) same(a, b value) cond.Cond {
	_, aTruth := a.(truth)
	if _, bTruth := b.(truth); aTruth || bTruth {
		x, y := m.test(a), m.test(b)
		return m.or(m.and(x, y), m.and(x.Not(), y.Not()))
	}
	if _, ok := b.(*unknown); ok || a == (zero{}) {
		a, b = b, a
	}
	aKey, aKnown := keyOf(a)
	bKey, bKnown := keyOf(b)
	switch x := a.(type) {
	case *unknown:
		if n, ok := b.(integer); ok && n != math.MinInt64 && len(x.bounds) < maxBounds && x.tests == nil {
			return m.and(m.atMost(x, int64(n)), m.atMost(x, int64(n)-1).Not())
		} else if _, isPointer := b.(pointer); bKnown && !isPointer {
			return m.equals(x, bKey)
		} else if a == b && x.set {
			return cond.True
		}
		return m.ask(x, question{"equals", b}, nil)
	case *list:
		return x.set.Not() // it can only be compared with nil
	case *box:
		if y, ok := b.(*box); ok && x.typ == y.typ {
			return m.equal(x.value, y.value)
		}
		return cond.False
	case *record:
		return m.sameFields(x, b)
	}
	return cond.Of(aKnown && bKnown && aKey == bKey)
}

func (m *machine) sameFields(a *record, b value) cond.Cond {
	other, _ := b.(*record)
	other = cmp.Or(other, new(record))
	if a.rest != nil || other.rest != nil {
		return m.decide(m.derive("vixvet does not compare these structs", cmp.Or(a.rest, other.rest)).cause)
	}
	all := cond.True
	for _, r := range []*record{a, other} {
		for _, f := range r.fields {
			all = m.and(all, m.equal(m.project(a, f.name), m.project(other, f.name)))
		}
	}
	return all
}

// compute returns x op y, for operands of the given kind.
func (m *machine) compute(x value, op token.Token, y value, kind types.BasicKind) value {
	return m.split(x, func(x value) value {
		return m.split(y, func(y value) value {
			if v := m.computed(x, op, y, kind); v != nil {
				return v
			}
			return m.derive("vixvet does not work out this expression", x, y)
		})
	})
}

func (m *machine) computed(x value, op token.Token, y value, kind types.BasicKind) value {
	switch op {
	case token.GTR:
		return m.computed(y, token.LSS, x, kind)
	case token.GEQ:
		return m.computed(y, token.LEQ, x, kind)
	}
	switch info := types.Typ[kind].Info(); {
	case info&types.IsString != 0:
		a, aKnown := asText(x)
		b, bKnown := asText(y)
		if !aKnown || !bKnown {
			return nil
		} else if op == token.ADD {
			return m.text(a.s+b.s, a.soft || b.soft)
		} else if !a.soft && !b.soft {
			return ordered(a.s, op, b.s)
		}
	case info&types.IsInteger != 0:
		return m.integers(x, op, y, kind)
	case kind == types.Float64:
		if a, b := number(x), number(y); a.Known && b.Known {
			switch op {
			case token.ADD:
				return float(a.Value + b.Value)
			case token.SUB:
				return float(a.Value - b.Value)
			case token.MUL:
				return float(a.Value * b.Value)
			case token.QUO:
				return float(a.Value / b.Value)
			}
			return ordered(a.Value, op, b.Value)
		}
	}
	return nil
}

func ordered[T cmp.Ordered](a T, op token.Token, b T) value {
	return truth(cond.Of(a < b || op == token.LEQ && a == b))
}

func (m *machine) integers(x value, op token.Token, y value, kind types.BasicKind) value {
	a, aKnown := asInteger(x)
	b, bKnown := asInteger(y)
	if op == token.LSS || op == token.LEQ {
		var strict int64
		if op == token.LSS {
			strict = 1
		}
		if u, ok := x.(*unknown); ok && bKnown && b != math.MinInt64 {
			return truth(m.atMost(u, b-strict))
		} else if u, ok := y.(*unknown); ok && aKnown && a != math.MinInt64 {
			return truth(m.atMost(u, a+strict-1).Not())
		} else if aKnown && bKnown {
			return ordered(a, op, b)
		}
	}
	if bKnown && (b == 0 && (op == token.QUO || op == token.REM) || b < 0 && (op == token.SHL || op == token.SHR)) {
		m.panic()
		return zero{}
	}
	if !aKnown || !bKnown {
		if u, ok := x.(*unknown); ok && bKnown {
			return u.part(fmt.Sprint(op, b)) // so that two tests of flags&bit agree
		}
		return nil
	}
	switch op {
	case token.ADD:
		return wrapped(a+b, kind)
	case token.SUB:
		return wrapped(a-b, kind)
	case token.MUL:
		return wrapped(a*b, kind)
	case token.AND:
		return wrapped(a&b, kind)
	case token.OR:
		return wrapped(a|b, kind)
	case token.XOR:
		return wrapped(a^b, kind)
	case token.AND_NOT:
		return wrapped(a&^b, kind)
	case token.QUO:
		return wrapped(a/b, kind)
	case token.REM:
		return wrapped(a%b, kind)
	case token.SHL:
		return wrapped(a<<b, kind)
	case token.SHR:
		return wrapped(a>>b, kind)
	}
	return nil
}

// wrapped returns n as an integer of the given kind, or nil if that depends on
// the platform or does not fit an int64.
func wrapped(n int64, kind types.BasicKind) value {
	switch kind {
	case types.Int8:
		return integer(int8(n))
	case types.Int16:
		return integer(int16(n))
	case types.Int32:
		return integer(int32(n))
	case types.Uint8:
		return integer(uint8(n))
	case types.Uint16:
		return integer(uint16(n))
	case types.Uint32:
		return integer(uint32(n))
	case types.Int64:
		return integer(n)
	}
	if n == int64(int32(n)) && (kind == types.Int || n >= 0) {
		return integer(n)
	}
	return nil
}

func (m *machine) convert(v value, kind types.BasicKind) value {
	return m.split(v, func(v value) value {
		var converted value
		if n, ok := asInteger(v); ok && types.Typ[kind].Info()&types.IsInteger != 0 {
			converted = wrapped(n, kind)
		} else if n := number(v); n.Known && kind == types.Float64 {
			converted = float(n.Value)
		}
		if converted == nil {
			return m.derive("vixvet does not work out this conversion", v)
		}
		return converted
	})
}

// text returns a computed string.
func (m *machine) text(s string, soft bool) value {
	if m.steps += len(s) / 256; len(s) >= maxText {
		return m.unknown(lost, "the string is too long")
	}
	return text{s, soft}
}

func asText(v value) (text, bool) {
	t, ok := v.(text)
	return t, ok || v == zero{}
}

func asInteger(v value) (int64, bool) {
	n, ok := v.(integer)
	return int64(n), ok || v == zero{}
}

func name(v value) Text {
	t, ok := asText(v)
	return Text{t.s, ok}
}

func number(v value) Number {
	if f, ok := v.(float); ok {
		return Number{float64(f), true}
	}
	n, ok := asInteger(v)
	return Number{float64(n), ok}
}

// texts returns v as a string, or its elements if it is a list whose order is known.
func (m *machine) texts(v value) []Text {
	if !isA[*list](v) {
		return []Text{name(v)}
	}
	all := []Text{}
	for _, it := range m.asList(v).items {
		if !m.fixed(it) {
			return []Text{{}}
		}
		all = append(all, name(m.load(it.cell)))
	}
	return all
}
