package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/symbol"
)

// A cell is a variable, a field or an element. It keeps each value that was
// written with the guard of the write, so no state is copied at a branch.
type cell struct {
	writes []write
	id     int         // cells are numbered in order of making
	owner  symbol.Name // the package-level variable whose initial value it is part of

	escaped  bool // code that is not followed may read and write it
	pinned   bool // but nothing assigns it again
	argument bool // an argument that is not known points to it
	epoch    int  // of the last look, once escaped

	role role // which of the runtime's objects lives here, if one does
}

type write struct {
	when  *Guard // nil for the first
	value value
}

func (m *machine) newCell(v value) *cell {
	m.cells++
	c := &cell{id: m.cells, epoch: m.epoch}
	c.writes = []write{{value: m.copyInto(c, v)}}
	return c
}

// foreignCell returns a cell of which nothing is known, and which is older than any loop.
func (m *machine) foreignCell() *cell {
	return &cell{writes: []write{{value: new(unknown)}}, escaped: true, epoch: m.epoch}
}

func (m *machine) load(c *cell) value {
	m.refresh(c)
	if len(c.writes) == 1 {
		return c.writes[0].value
	}
	var values []value
	for _, w := range slices.Backward(c.writes) {
		if w.when == nil || m.guard == nil || m.guard.Implies(w.when) {
			values = append(values, w.value)
			break
		}
		if !m.excluded(w.when) {
			values = append(values, w.value)
		}
	}
	return m.oneOf(values...)
}

// refresh forgets what other code may have changed in an escaped cell. Any code
// may change data. But only wiring code swaps one loop or registry for another,
// so identities last until wiring code may have run unseen: the next epoch.
func (m *machine) refresh(c *cell) {
	if !c.escaped || c.pinned {
		return
	}
	for i, w := range c.writes {
		switch w.value.(type) {
		case *record:
			continue // its fields have escaped one by one
		case pointer, *unknown:
			if c.epoch >= m.epoch {
				continue
			}
		}
		fresh := new(unknown)
		c.writes[i].value = fresh
		m.whenBack(func() { c.replace(fresh, w.value) })
	}
	if epoch := c.epoch; epoch < m.epoch {
		m.whenBack(func() { c.epoch = epoch })
	}
	c.epoch = max(c.epoch, m.epoch)
}

// newEpoch notes that wiring code may have run unseen.
func (m *machine) newEpoch() {
	m.epochs++
	m.epoch = m.epochs
}

func (m *machine) store(c *cell, v value) {
	if m.guard == nil {
		return
	}
	m.touch(c)
	m.refresh(c)
	v = m.copyInto(c, v)
	for len(c.writes) > 1 && c.writes[len(c.writes)-1].when.Implies(m.guard) {
		c.writes = c.writes[:len(c.writes)-1]
	}
	c.writes = append(c.writes, write{m.guard, v})
	if c.escaped {
		m.effects++
		m.releaseValue(v)
	}
}

// touch notes that c has changed, for the loops around and for the other
// functions that use the variable that c is part of.
func (m *machine) touch(c *cell) {
	if m.looping > 0 {
		m.touched = append(m.touched, c)
	}
	if c.owner != "" {
		m.effects++
		m.trace.changes[c.owner] = true
	}
}

// copyInto returns v as c will hold it. Structs and arrays are copied.
func (m *machine) copyInto(c *cell, v value) value {
	switch v := v.(type) {
	case *unknown:
		v.read()
	case *record:
		r := &record{fields: map[string]*cell{}, names: slices.Clone(v.names), base: v.base, home: c}
		if v.home.escaped || v.home.role != nil {
			r.base = new(unknown)
		}
		m.spend(len(v.names))
		for _, name := range v.names {
			r.fields[name] = m.newCell(m.load(v.fields[name]))
			r.fields[name].id = c.id
		}
		return r
	case *list:
		if v.array {
			copied := m.copyList(v)
			copied.array = true
			return copied
		}
	case *choice:
		values := make([]value, len(v.of))
		for i, v := range v.of {
			values[i] = m.copyInto(c, v)
		}
		return &choice{values}
	}
	return v
}

// release lets code that is not followed get at c.
func (m *machine) release(c *cell) {
	if c.role != nil {
		c.role.escape(m)
	}
	if c.escaped {
		return
	}
	m.spend(1)
	c.escaped, c.epoch = true, m.epoch
	if !c.pinned {
		m.touch(c)
	}
	for _, w := range slices.Clone(c.writes) {
		m.releaseValue(w.value)
	}
}

// releaseValue lets go of v where it lies, rather than of a copy.
func (m *machine) releaseValue(v value) {
	for _, v := range alternatives(v) {
		if r, ok := v.(*record); ok {
			for _, name := range r.names {
				m.release(r.fields[name])
			}
		} else {
			v.escape(m)
		}
	}
}

// escapeAll lets go of all that c may hold, but not of c.
func (m *machine) escapeAll(c *cell) {
	for _, w := range slices.Clone(c.writes) {
		w.value.escape(m)
	}
}

// forget makes c's value unknown.
func (m *machine) forget(c *cell) {
	m.releaseValue(m.load(c))
	m.store(c, new(unknown))
}

// replace puts a fuller form of a value in the place of the value.
func (c *cell) replace(old, fuller value) {
	for i, w := range c.writes {
		if w.value == old {
			c.writes[i].value = fuller
		}
	}
}

func (m *machine) deref(v value) *cell {
	switch v := m.notNil(v).(type) {
	case pointer:
		return v.to
	case *unknown:
		if v.target == nil {
			v.target = m.foreignCell()
			v.target.argument = v.argument
		}
		return v.target
	}
	m.escape(v)
	m.newEpoch() // a write through it may be to any of them
	return m.foreignCell()
}

// field returns a field of the struct in c.
func (m *machine) field(c *cell, name string) *cell {
	v := m.load(c)
	r, ok := v.(*record)
	if !ok {
		if _, several := v.(*choice); several {
			m.forget(c)
			v = m.load(c)
		}
		r = &record{fields: map[string]*cell{}, home: c}
		r.base, _ = v.(*unknown)
		c.replace(v, r)
	}
	f := r.fields[name]
	if f == nil {
		f = &cell{writes: []write{{value: zero{}}}, id: c.id, owner: c.owner, escaped: c.escaped, epoch: m.epoch}
		if r.base != nil && !c.escaped {
			f.writes[0].value = r.base.field(name)
		}
		r.fields[name] = f
		r.names = append(r.names, name)
	}
	return f
}

// holder returns a cell that holds v itself, for a part of v to be read.
func (m *machine) holder(v value) *cell {
	m.cells++
	return &cell{writes: []write{{value: v}}, id: m.cells}
}
