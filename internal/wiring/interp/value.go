package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A value is what is known of a Go value. Values are compared with ==.
type value interface {
	// escape gives up what is known of all that the value leads to.
	escape(*machine)
}

type (
	// zero is the zero value of whatever type is called for.
	zero struct{}

	// A scalar is a string, a number or a bool.
	scalar struct {
		text   string
		number float64 // 1 for true
		soft   bool    // it is from a package-level variable, which a build may set, so it decides no condition
	}

	// An unknown has an identity and nothing else.
	unknown struct {
		target   *cell
		fields   map[string]*unknown
		lookup   *Lookup  // it is that lookup's ok
		argument bool     // whoever calls the function gives it
		failure  bool     // it is an error that is not nil
		exits    []*Guard // it is an error, or a test of one, that says whether these were passed
	}

	pointer struct{ to *cell }

	// A record is a struct. It belongs to one cell, and is copied when assigned.
	record struct {
		fields map[string]*cell
		names  []string // in order of first use
		base   *unknown // has the other fields; if nil, they are zero
		home   *cell
	}

	// A box is an interface value that is not nil.
	box struct {
		typ       typekey.Key
		value     value
		made      *Guard
		inspected bool // some code may know what it is, and decide by that
	}

	// A closure is a function value.
	closure struct {
		name     symbol.Name // empty for a literal
		fn       *ir.Func    // where code stands; nil if it is not followed
		code     *ir.Node
		typeArgs []typekey.Key
		types    map[typekey.Key]typekey.Key
		captured map[int]*cell
		recv     value
		made     *Guard
		called   bool
		escaped  bool
	}

	// A choice is one of several values.
	choice struct{ of []value }

	// A tuple is the results of a call.
	tuple struct{ of []value }
)

func (zero) escape(*machine)   {}
func (scalar) escape(*machine) {}

func (u *unknown) escape(m *machine) {
	u.read()
	if u.target != nil {
		m.release(u.target)
	}
}

func (p pointer) escape(m *machine) { m.release(p.to) }

func (r *record) escape(m *machine) {
	// Only a copy of the struct itself has gone.
	for _, name := range r.names {
		m.escapeAll(r.fields[name])
	}
}

func (b *box) escape(m *machine) {
	b.inspected = true
	b.value.escape(m)
}

func (c *closure) escape(m *machine) { m.callLater(c, false) }

func (c *choice) escape(m *machine) { m.escape(c.of...) }
func (t *tuple) escape(m *machine)  { m.escape(t.of...) }

// escape lets go of values, and returns an unknown one.
func (m *machine) escape(values ...value) value {
	for _, v := range values {
		v.escape(m)
	}
	return new(unknown)
}

// read notes that the value was looked at.
func (u *unknown) read() {
	if u.lookup != nil {
		u.lookup.Checked = true
	}
}

func (u *unknown) field(name string) *unknown {
	if u.fields == nil {
		u.fields = map[string]*unknown{}
	}
	if u.fields[name] == nil {
		u.fields[name] = new(unknown)
	}
	return u.fields[name]
}

// inspect notes that code has looked at values without changing them.
func (m *machine) inspect(values ...value) value {
	for _, v := range values {
		for _, v := range alternatives(v) {
			switch v := v.(type) {
			case *box:
				v.inspected = true
			case *unknown:
				v.read()
			case *list:
				for _, it := range v.items {
					if b, ok := m.load(it.cell).(*box); ok {
						b.inspected = true
					}
				}
				m.spend(len(v.items) / 16)
			}
		}
	}
	return new(unknown)
}

func alternatives(v value) []value {
	if c, ok := v.(*choice); ok {
		return c.of
	}
	return []value{v}
}

// oneOf returns a value that may be any of values.
func (m *machine) oneOf(values ...value) value {
	var all []value
	for _, v := range values {
		for _, v := range alternatives(v) {
			if !slices.Contains(all, v) {
				all = append(all, v)
			}
		}
		if len(all) > maxChoices {
			return m.escape(values...)
		}
	}
	switch len(all) {
	case 0:
		return new(unknown)
	case 1:
		return all[0]
	}
	return &choice{all}
}

// notNil narrows a value that is about to be dereferenced or called.
func (m *machine) notNil(v value) value {
	if c, ok := v.(*choice); ok {
		return m.oneOf(slices.DeleteFunc(slices.Clone(c.of), func(v value) bool { return v == zero{} })...)
	}
	return v
}

func truth(b bool) scalar {
	if b {
		return scalar{number: 1}
	}
	return scalar{}
}

func asScalar(v value) (scalar, bool) {
	s, ok := v.(scalar)
	return s, ok || v == zero{}
}

// decided returns the value of a condition, if it is known.
func decided(v value) (yes, known bool) {
	s, ok := asScalar(v)
	return s.number != 0, ok && !s.soft
}

func text(v value) Text {
	s, ok := asScalar(v)
	return Text{s.text, ok}
}

func number(v value) Number {
	s, ok := asScalar(v)
	return Number{s.number, ok}
}

func pick(v value, i int) value {
	if t, ok := v.(*tuple); ok && i < len(t.of) {
		return t.of[i]
	} else if !ok && i == 0 {
		return v
	}
	return new(unknown)
}

func results(values ...value) value {
	if len(values) == 1 {
		return values[0]
	}
	return &tuple{values}
}
