package interp

import (
	"cmp"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// A sequence is what slices.Values, maps.Keys and their like return. It looks at its slice or map only when it is used.
type sequence struct {
	object
	of   value
	keys bool
}

func (s *sequence) contents() []value { return []value{s.of} }

func (m *machine) listOf(s *sequence) *list {
	l := m.asList(s.of)
	if !s.keys {
		return l
	}
	keys := &list{items: slices.Clone(l.items), keys: l.keys}
	for i := range keys.items {
		var key value
		if l.keys != nil {
			key = l.keys[i]
		} else {
			key = m.derive("the keys of this map are not known", s.of)
		}
		keys.items[i].cell = m.newCell(key)
		keys.items[i].cell.moved = true
	}
	return keys
}

// collections returns the result of a function of packages slices, maps and sort, or nil if it has no model.
func (m *machine) collections(name string, args []value) value {
	if len(args) == 0 || mayBe[*closure](args[0]) {
		return nil
	}
	switch name {
	case "slices Values", "slices All", "maps Values", "maps All", "maps Keys":
		return &sequence{of: args[0], keys: name == "maps Keys"}
	case "slices Contains":
		return m.contains(args[0], args[1])
	case "slices Clone":
		l := m.asList(args[0])
		return &list{items: m.copied(l.items, 0), set: l.set, room: newRoom(-1, false)}
	case "slices Collect":
		return m.appended(zero{}, args[0], 0)
	case "slices Concat":
		var all value = zero{}
		for _, it := range m.asList(args[0]).items {
			if it.loose() {
				return nil
			}
			all = m.either(it.when, m.appended(all, m.load(it.cell), 0), all)
		}
		if l, ok := all.(*list); ok {
			for _, it := range l.items {
				it.cell.spread = false // no other list has it
			}
		}
		return all
	case "slices Sorted":
		return m.sorted(m.appended(zero{}, args[0], 0))
	case "slices Sort", "sort Strings":
		m.each(args[0], m.sortInPlace)
		return zero{}
	case "slices Reverse":
		m.each(args[0], m.reverse)
		return zero{}
	case "slices SortFunc", "slices SortStableFunc", "sort Slice", "sort SliceStable":
		m.each(args[0], func(v value) {
			if b, ok := v.(*box); ok {
				v = b.value
			}
			m.reorder(v)
		})
		m.escape(args[1], "slices")
		m.giveTurn("slices")
		return zero{}
	}
	return nil
}

func (m *machine) contains(in, v value) value {
	if u, ok := in.(*unknown); ok && !u.mayAlias() {
		if key, known := keyOf(v); known {
			return u.part("contains " + key) // so that two tests agree
		}
	}
	found := cond.False
	for _, it := range m.asList(in).items {
		if it.many {
			return nil
		}
		found = m.or(found, m.and(it.when, m.equal(m.load(it.cell), v)))
	}
	return truth(found)
}

// sorted orders a list that nothing else has seen. If its elements are not all known strings, they may be in any order.
func (m *machine) sorted(v value) value {
	items := m.asList(v).items
	known := !slices.ContainsFunc(items, func(it item) bool {
		t, ok := asText(m.load(it.cell))
		return !ok || t.soft || it.many
	})
	if known {
		slices.SortStableFunc(items, func(a, b item) int {
			return cmp.Compare(name(m.load(a.cell)).Value, name(m.load(b.cell)).Value)
		})
	}
	for _, it := range items {
		it.cell.moved = !known
	}
	return v
}

func (m *machine) sortInPlace(v value) {
	sorted := &list{items: m.copied(m.asList(v).items, 0)}
	m.sorted(sorted)
	m.rearrange(v, sorted.items)
}

func (m *machine) reverse(v value) {
	items := m.copied(m.asList(v).items, 0)
	slices.Reverse(items)
	m.rearrange(v, items)
}

// rearrange gives the elements of v the values of items, which are copies of them in another order.
func (m *machine) rearrange(v value, items []item) {
	own := m.asList(v).items
	if !m.allFixed(own) || !m.allFixed(items) || slices.ContainsFunc(own, func(it item) bool { return it.cell.spread }) {
		m.reorder(v)
		return
	}
	for i, it := range own {
		m.store(it.cell, m.load(items[i].cell))
	}
}
