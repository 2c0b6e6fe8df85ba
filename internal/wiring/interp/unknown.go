package interp

import (
	"slices"
	"strconv"

	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// An unknown is a value of which only its identity is known. What is asked of it
// is remembered, so that asking again gives the same answer.
type unknown struct {
	object
	cause   cause
	holder  holder // who may change what it points to
	set     bool   // it is not nil
	results bool   // it is all the results of a call
	used    bool   // something has looked at it, or may

	parts   map[string]*unknown
	target  *cell
	tests   map[question]cond.Cond
	matched cond.Cond // that it equals one of the constants that it was compared with
	bounds  []bound   // ascending
	stands  value     // the frame or the module that it stands for
}

// A question is something that may be true of an unknown.
type question struct {
	about string
	other value
}

// A bound is the condition that an unknown integer is at most some limit.
type bound struct {
	limit int64
	holds cond.Cond
}

// maxBounds is how many constants an unknown integer is ordered against.
const maxBounds = 64

func (m *machine) unknown(kind causeKind, reason string) *unknown {
	return &unknown{cause: m.because(kind, reason), holder: gameplay}
}

// part returns a field, an element or the length of u.
func (u *unknown) part(name string) *unknown {
	p := u.parts[name]
	if p == nil {
		if u.parts == nil {
			u.parts = map[string]*unknown{}
		}
		p = &unknown{cause: u.cause, holder: u.holder}
		u.parts[name] = p
	}
	return p
}

func (u *unknown) result(i int) *unknown { return u.part("#" + strconv.Itoa(i)) }

// first returns v as a single value: the result of a call that is not followed may be one or several.
func first(v value) value {
	if u, ok := v.(*unknown); ok && u.results {
		return u.result(0)
	}
	return v
}

// ask returns the condition that something is true of u.
func (m *machine) ask(u *unknown, q question, answer func(decision cond.Cond) cond.Cond) cond.Cond {
	u.used = true
	c, ok := u.tests[q]
	if !ok {
		if c = m.decide(u.cause); answer != nil {
			c = answer(c)
		}
		if u.tests == nil {
			u.tests = map[question]cond.Cond{}
		}
		u.tests[q] = c
	}
	return c
}

// equals returns the condition that u is the constant with the given key. It is at most one.
func (m *machine) equals(u *unknown, key string) cond.Cond {
	if key == zeroKey && u.set {
		return cond.False
	}
	return m.ask(u, question{about: key}, func(c cond.Cond) cond.Cond {
		if key == zeroKey && u.cause.kind == refusal {
			c = c.Not() // the decision is that there is an error
		}
		c = m.and(c, u.matched.Not())
		u.matched = m.or(u.matched, c)
		return c
	})
}

// atMost returns the condition that the integer u is at most limit, in keeping with its other bounds.
func (m *machine) atMost(u *unknown, limit int64) cond.Cond {
	u.used = true
	i, found := slices.BinarySearchFunc(u.bounds, limit, func(b bound, limit int64) int {
		return int(max(-1, min(1, float64(b.limit)-float64(limit))))
	})
	if found && u.bounds[i].limit == limit {
		return u.bounds[i].holds
	}
	if found || len(u.bounds) >= maxBounds {
		return m.ask(u, question{"at most", integer(limit)}, nil)
	}
	c := m.decide(u.cause)
	if i < len(u.bounds) {
		c = m.and(c, u.bounds[i].holds)
	}
	if i > 0 {
		c = m.or(c, u.bounds[i-1].holds)
	}
	u.bounds = slices.Insert(u.bounds, i, bound{limit, c})
	return c
}

// derive returns an unknown that follows from values, which are only read. If
// none of them comes from outside, then source decides it, and it is lost.
func (m *machine) derive(reason string, values ...value) *unknown {
	var from *unknown
	var visit func(v value, depth int)
	visit = func(v value, depth int) {
		switch v := v.(type) {
		case *unknown:
			if v.used = true; from == nil || v.cause.kind < from.cause.kind {
				from = v
			}
		case text:
			if v.soft {
				from = m.twin(v)
			}
		}
		if depth > 0 {
			parts(v, func(v value) { visit(v, depth-1) }, func(c *cell) { visit(m.load(c), depth-1) })
		}
	}
	for _, v := range values {
		visit(v, 3)
	}
	if from != nil {
		return &unknown{cause: from.cause, holder: gameplay}
	}
	return m.unknown(lost, reason)
}

// twin returns the unknown that stands in conditions for a string that a build may set.
func (m *machine) twin(t text) *unknown {
	if m.twins[t.s] == nil {
		m.twins[t.s] = m.unknown(input, "a build may set it")
	}
	return m.twins[t.s]
}

// forget gives up on v, and returns an unknown to stand for it.
func (m *machine) forget(v value, why cause) *unknown {
	m.escape(v, anyone)
	return &unknown{cause: why, holder: anyone}
}

// doubtOf says why v is not what is called for.
func (m *machine) doubtOf(v value) *Doubt {
	if u, ok := v.(*unknown); ok && (u.cause.in != nil || u.cause.at != nil) {
		return u.cause.doubt()
	}
	return m.because(lost, "this value is not followed").doubt()
}
