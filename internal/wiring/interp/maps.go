package interp

import (
	"strings"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A map is a pointer to a cell. It has a field for each known key, which holds an
// entry, or zero if the key is absent.
const (
	keyPrefix = "["
	keysField = "[]keys" // changes when a key is added, so that a task that ranges is run again
	restField = "[]rest" // a list of the entries whose keys are not known
)

// maxUnknownKeys is how many entries of one map are followed whose keys are not known.
const maxUnknownKeys = 16

// An entry is a key of a map with its value.
type entry struct {
	object
	key, value value
}

func (e *entry) contents() []value { return []value{e.key, e.value} }

func (m *machine) newMap(class ir.Class) pointer {
	c := m.newCell(zero{})
	c.class = class
	return pointer{c}
}

func (m *machine) slot(table *cell, key string) *cell { return m.field(table, keyPrefix+" "+key, 0) }

// keyed returns the cells of a map's known keys.
func (m *machine) keyed(table *cell) []*cell {
	m.load(m.field(table, keysField, 0))
	var cells []*cell
	for _, name := range table.names {
		if strings.HasPrefix(name, keyPrefix+" ") {
			cells = append(cells, table.fields[name])
		}
	}
	return cells
}

// changed returns an unknown if the map is one that code which is not followed may have filled.
func (m *machine) changed(table *cell) *unknown {
	for _, alt := range alternatives(m.load(m.field(table, keysField, 0))) {
		if u, ok := alt.value.(*unknown); ok && u.cause.kind != timing {
			return u
		}
	}
	return nil
}

// find returns table[key], and the condition that it is there.
func (m *machine) find(table, key value) (value, cond.Cond) {
	found := m.split(table, func(table value) value {
		return m.split(key, func(key value) value {
			switch table := table.(type) {
			case pointer:
				return m.entryOf(table.to, m.firm(key))
			case *unknown:
				if k, ok := keyOf(key); ok && !table.mayAlias() {
					return table.part(keyPrefix + k)
				}
				return m.renewed(table)
			}
			return zero{}
		})
	})
	present := m.where(found, func(e value) cond.Cond {
		if u, ok := e.(*unknown); ok {
			return m.isEntry(u)
		}
		return cond.Of(e != zero{})
	})
	return m.split(found, func(e value) value {
		if e, ok := e.(*entry); ok {
			return e.value
		}
		return e
	}), present
}

func (m *machine) isEntry(u *unknown) cond.Cond { return m.ask(u, question{about: "is there"}, nil) }

// entryOf returns the entry that a key selects, zero, or an unknown that stands for its value.
func (m *machine) entryOf(table *cell, key value) value {
	var found value = zero{}
	if u := m.changed(table); u != nil {
		found = m.renewed(u)
	}
	if k, ok := keyOf(key); ok {
		found = m.load(m.slot(table, k))
	} else if cells := m.keyed(table); len(cells) > maxChoices/2 {
		return m.forget(pointer{table}, m.derive("the map is too large to follow", key).cause)
	} else {
		for _, c := range cells {
			m.eachEntry(c, func(e *entry, when cond.Cond) { found = m.either(m.and(when, m.equal(key, e.key)), e, found) })
		}
	}
	for _, it := range m.asList(m.load(m.field(table, restField, 0))).items {
		m.eachEntry(it.cell, func(e *entry, when cond.Cond) {
			found = m.either(m.and(m.and(it.when, when), m.equal(key, e.key)), e, found)
		})
	}
	return found
}

// eachEntry calls f for each entry that c may hold, with the condition that it does.
func (m *machine) eachEntry(c *cell, f func(e *entry, when cond.Cond)) {
	for _, alt := range alternatives(m.load(c)) {
		switch e := alt.value.(type) {
		case *entry:
			f(e, alt.when)
		case *unknown: // it has been given up, and stands for its value if it is there
			f(&entry{key: e.part("key"), value: e}, m.and(alt.when, m.isEntry(e)))
		}
	}
}

// enterKey does table[key] = v, or deletes the key if v is nil.
func (m *machine) enterKey(table, key, v value) {
	m.each(table, func(table value) {
		p, ok := table.(pointer)
		if u, isUnknown := table.(*unknown); isUnknown {
			// What was looked up in it may now be different.
			u.parts = nil
			m.writeThrough(u)
			m.escape(&entry{key: key, value: v}, u.holder)
		} else if !ok && v != nil {
			m.panic()
		}
		if !ok {
			return
		}
		m.each(key, func(key value) {
			var e value = zero{}
			if v != nil {
				e = &entry{key: key, value: v}
			}
			if t, ok := key.(text); ok {
				key = text{s: t.s} // a build that sets the key sets it everywhere
			}
			k, known := keyOf(key)
			rest := m.field(p.to, restField, 0)
			others := len(m.asList(m.load(rest)).items)
			crowded := !known && (len(p.to.names) > maxChoices/2 || others > maxUnknownKeys)
			if crowded || others > 0 && (known || v == nil) {
				u := m.spoilt(p.to)
				m.store(rest, u)
				m.store(m.field(p.to, keysField, 0), u)
			}
			if crowded {
				m.escape(e, builtins)
				return
			}
			if known {
				m.store(m.slot(p.to, k), e)
				m.store(m.field(p.to, keysField, 0), m.withKey(p.to, k))
				return
			}
			for _, c := range m.keyed(p.to) {
				m.eachEntry(c, func(old *entry, when cond.Cond) {
					m.under(m.and(when, m.equal(key, old.key)), func() { m.store(c, zero{}) })
				})
			}
			if v != nil {
				m.store(rest, m.appended(m.load(rest), m.newList(0, e), 0))
			}
		})
	})
}

// spoilt gives up on a map that has both known and unknown keys.
func (m *machine) spoilt(table *cell) value {
	u := m.surrender("vixvet cannot tell which entries of the map this changes", pointer{table})
	u.cause.kind = lost
	return u
}

func (m *machine) withKey(table *cell, key string) value {
	if u := m.changed(table); u != nil {
		return u
	}
	return reflected(key)
}

func (m *machine) deleteKey(table, key value) { m.enterKey(table, key, nil) }

func (m *machine) clearMap(table *cell) {
	m.field(table, keysField, 0)
	m.store(table, zero{}) // and so each of its fields
}

// entries returns a map as a list, whose elements may come in any order.
func (m *machine) entries(table *cell) *list {
	l := &list{keys: []value{}, set: cond.True}
	add := func(key, v value, when cond.Cond, many bool) {
		c := m.newCell(v)
		c.moved = true
		l.items, l.keys = append(l.items, item{c, when, many}), append(l.keys, key)
	}
	if u := m.changed(table); u != nil {
		add(u.part("key"), u.part("value"), cond.True, true)
		return l
	}
	for _, c := range m.keyed(table) {
		m.eachEntry(c, func(e *entry, when cond.Cond) { add(e.key, e.value, when, false) })
	}
	for _, it := range m.asList(m.load(m.field(table, restField, 0))).items {
		// Its key may be that of another.
		m.eachEntry(it.cell, func(e *entry, when cond.Cond) { add(e.key, e.value, m.and(it.when, when), true) })
	}
	return l
}
