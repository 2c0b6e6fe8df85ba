package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A value is what is known of a Go value. Values do not change, and are compared with ==.
type value interface{ isValue() }

// object makes a struct a value.
type object struct{}

type (
	// zero is the zero value of whatever type is called for.
	zero struct{}

	integer int64
	float   float64
	truth   cond.Cond

	// A text is a string.
	text struct {
		s    string
		soft bool // it comes from a variable that a build may set, so it decides no condition
	}

	// A pointer leads to a variable, to the entries of a map, or to the content of a channel.
	pointer struct{ to *cell }

	// A record is a struct or an array.
	record struct {
		object
		typ    typekey.Key // if it has methods that wire
		fields []member
		rest   *unknown // has the other fields; if nil, they are zero
	}

	member struct {
		name  string
		class ir.Class
		value value
	}

	// A box is an interface value that is not nil.
	box struct {
		object
		typ     typekey.Key
		value   value
		methods []string // of the interface
		made    *Call    // where it was made, for a system or a module
	}

	// A closure is a function value.
	closure struct {
		object
		name     symbol.Name // empty for a literal
		fn       *ir.Func    // where code stands; nil if it is not followed
		code     *ir.Node
		typeArgs []typekey.Key
		types    map[typekey.Key]typekey.Key
		captured []*cell // as code lists them
		bound    []value // its first arguments, such as a receiver

		builtin func(args []value) value // instead of code
		made    cond.Cond                // of a literal
		called  bool
	}

	// A choice is one of several values, none of which is a choice.
	choice struct {
		object
		of []alternative
	}

	// An alternative's condition excludes those of the others, wherever the choice can be seen.
	alternative struct {
		when  cond.Cond
		value value
	}

	// A tuple is the results of a call.
	tuple struct {
		object
		of []value
	}

	// A reflected is a reflect.Type.
	reflected typekey.Key
)

func (object) isValue()    {}
func (zero) isValue()      {}
func (integer) isValue()   {}
func (float) isValue()     {}
func (truth) isValue()     {}
func (text) isValue()      {}
func (pointer) isValue()   {}
func (reflected) isValue() {}

// isData reports whether v is a constant or a condition.
func isData(v value) bool {
	switch v.(type) {
	case zero, integer, float, truth, text:
		return true
	}
	return false
}

func alternatives(v value) []alternative {
	if c, ok := v.(*choice); ok {
		return c.of
	}
	return []alternative{{cond.True, v}}
}

// split calls f for each value that v may have here, under the condition that it
// does, and returns the choice of f's results.
func (m *machine) split(v value, f func(value) value) value {
	c, ok := v.(*choice)
	if !ok {
		return f(v)
	}
	m.checkWork()
	start, ends, all := m.pc, cond.False, true
	var results []alternative
	var finished []cond.Cond
	for _, alt := range c.of {
		pc := m.and(start, alt.when)
		if pc == cond.False {
			continue
		}
		var result value
		end := m.arm(pc, alt.when, func() { result = f(alt.value) })
		all = all && end == pc
		if end != cond.False {
			results, finished = append(results, alternative{alt.when, result}), append(finished, end)
		}
	}
	if m.pc = start; !all {
		for _, end := range finished {
			ends = m.or(ends, end)
		}
		m.pc = ends
	}
	return m.join(results, m.pc)
}

// each is split for a function without a result.
func (m *machine) each(v value, f func(value)) {
	m.split(v, func(v value) value { f(v); return zero{} })
}

// either returns a where c holds, and b elsewhere.
func (m *machine) either(c cond.Cond, a, b value) value {
	return m.join([]alternative{{c, a}, {c.Not(), b}}, m.pc)
}

// join returns the simplest value that is the given choice wherever known holds.
func (m *machine) join(given []alternative, known cond.Cond) value {
	if len(given) == 1 {
		if _, nested := given[0].value.(*choice); !nested {
			return given[0].value
		}
	}
	var all []alternative
	for _, outer := range given {
		for _, inner := range alternatives(outer.value) {
			m.steps++
			when := m.and(outer.when, inner.when)
			if i := slices.IndexFunc(all, func(a alternative) bool { return a.value == inner.value }); i >= 0 {
				all[i].when = m.or(all[i].when, when)
			} else if m.and(known, when) != cond.False {
				all = append(all, alternative{when, inner.value})
			}
		}
	}
	switch len(all) {
	case 0:
		return zero{} // control cannot be here
	case 1:
		return all[0].value
	}

	var scalars, truths, zeros, lists, forgotten int
	for i, alt := range all {
		all[i].when = m.given(alt.when, known)
		switch v := alt.value.(type) {
		case truth:
			truths++
		case zero:
			zeros++
		case *list:
			lists++
		case *tuple:
			return m.joinTuples(all, len(v.of), known)
		case integer, float, text:
			scalars++
		case *unknown:
			if scalars++; v.cause.kind == lost {
				forgotten++
			}
		}
	}
	switch {
	case truths > 0 && truths+zeros == len(all):
		return truth(m.test(&choice{of: all}))
	case lists > maxLists && lists+zeros == len(all):
		return m.merged(all, known)
	case scalars > maxScalars, len(all) > maxChoices, forgotten > 2 && scalars+zeros == len(all):
		return m.forget(&choice{of: all}, m.because(lost, "it has too many possible values here"))
	}
	return &choice{of: all}
}

func (m *machine) joinTuples(all []alternative, n int, known cond.Cond) value {
	t := &tuple{of: make([]value, n)}
	for i := range n {
		parts := slices.Clone(all)
		for j := range parts {
			parts[j].value = m.pick(parts[j].value, i)
		}
		t.of[i] = m.join(parts, known)
	}
	return t
}

// anyOf returns a value that may be any of values, by new decisions.
func (m *machine) anyOf(values []value, why cause) value {
	var bits []cond.Cond
	for n := 1; n < len(values); n *= 2 {
		bits = append(bits, m.decide(why))
	}
	var all []alternative
	var halve func(values []value, when cond.Cond, bits []cond.Cond)
	halve = func(values []value, when cond.Cond, bits []cond.Cond) {
		if len(values) == 1 {
			all = append(all, alternative{when, values[0]})
			return
		}
		halve(values[:len(values)/2], m.and(when, bits[0]), bits[1:])
		halve(values[len(values)/2:], m.and(when, bits[0].Not()), bits[1:])
	}
	if len(values) > 0 {
		halve(values, cond.True, bits)
	}
	return m.join(all, cond.True)
}

// pick returns one of several results.
func (m *machine) pick(v value, i int) value {
	switch t := v.(type) {
	case *tuple:
		if i < len(t.of) {
			return t.of[i]
		}
	case *unknown:
		if t.results {
			return t.result(i)
		}
	case *choice:
		return m.split(v, func(v value) value { return m.pick(v, i) })
	}
	if i > 0 {
		return zero{}
	}
	return v
}

func results(values ...value) value {
	if len(values) == 1 {
		return values[0]
	}
	return &tuple{of: values}
}

func spread(v value) []value {
	if t, ok := v.(*tuple); ok {
		return t.of
	}
	return []value{v}
}

// hasMoreParts reports whether v is made of more than n values, not counting what it refers to.
func hasMoreParts(v value, n int) bool {
	var count func(value)
	count = func(v value) {
		if n--; n >= 0 {
			parts(v, count, func(*cell) {})
		}
	}
	count(v)
	return n < 0
}

// parts calls f for each value that is part of v, and g for each cell that v refers to.
func parts(v value, f func(value), g func(*cell)) {
	switch v := v.(type) {
	case pointer:
		g(v.to)
	case *record:
		for _, field := range v.fields {
			f(field.value)
		}
	case *box:
		f(v.value)
	case *list:
		for _, it := range v.items {
			g(it.cell)
			for _, alias := range it.cell.aliases {
				g(alias)
			}
		}
	case *closure:
		for _, c := range v.captured {
			g(c)
		}
		for _, arg := range v.bound {
			f(arg)
		}
	case *choice:
		for _, alt := range v.of {
			f(alt.value)
		}
	case *tuple:
		for _, result := range v.of {
			f(result)
		}
	case interface{ contents() []value }:
		for _, inner := range v.contents() {
			if inner != nil {
				f(inner)
			}
		}
	}
}
