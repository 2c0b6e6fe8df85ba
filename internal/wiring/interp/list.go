package interp

import "slices"

// A list is a slice, an array or a map.
type list struct {
	items  []item
	array  bool
	shared bool   // append was applied to it, or made it: it may or may not share its elements
	whole  *list  // it ends before the end of that list, whose later elements append would overwrite
	made   *Guard // of a map
	header *cell  // of a map, which it stands for when entries come and go
}

// An item is an element of a list.
type item struct {
	cell      *cell
	key       value // in a map
	maybe     bool  // it may not be there
	unordered bool  // it may be at another index
	many      bool  // it stands for any number of unknown elements
}

func (l *list) escape(m *machine) {
	for _, it := range l.items {
		m.release(it.cell)
		if it.key != nil {
			it.key.escape(m)
		}
	}
	if l.header != nil {
		m.openMap(l)
	}
}

// openMap allows for entries being added to a map and taken from it.
func (m *machine) openMap(l *list) {
	if n := len(l.items); n > 0 && l.items[n-1].many {
		return
	}
	for i := range l.items {
		l.items[i].maybe = true
	}
	l.items = append(l.items, m.others())
	m.touch(l.header)
}

func (m *machine) others() item { return item{cell: m.foreignCell(), maybe: true, many: true} }

func (m *machine) newList(values ...value) *list {
	l := new(list)
	for _, v := range values {
		l.items = append(l.items, item{cell: m.newCell(v)})
	}
	return l
}

func (m *machine) copyList(l *list) *list {
	m.spend(len(l.items))
	copied := &list{items: slices.Clone(l.items)}
	for i, it := range l.items {
		copied.items[i].cell = m.newCell(m.load(it.cell))
	}
	return copied
}

// exact returns how many of l's first items are certainly there.
func (l *list) exact() int {
	if i := slices.IndexFunc(l.items, func(it item) bool { return it.maybe }); i >= 0 {
		return i
	}
	return len(l.items)
}

// asList returns v as one list. Of a choice of lists, what they begin with is
// certain, and the rest may be there.
func (m *machine) asList(v value) *list {
	switch v := v.(type) {
	case *list:
		return v
	case zero:
		return new(list)
	case *choice:
		lists := make([]*list, len(v.of))
		for i, v := range v.of {
			lists[i] = m.asList(v)
			lists[i].shared = true
		}
		if slices.ContainsFunc(lists, func(l *list) bool { return l.header != nil || l.whole != nil }) {
			m.escape(v)
			break
		}
		common := lists[0].items
		for _, l := range lists[1:] {
			n := 0
			for n < min(len(common), len(l.items)) && common[n] == l.items[n] {
				n++
			}
			common = common[:n]
		}
		merged := &list{items: slices.Clone(common), shared: true}
		seen := map[*cell]bool{}
		for _, l := range slices.Backward(lists) {
			m.spend(len(l.items) / 16)
			for _, it := range l.items[len(common):] {
				if !seen[it.cell] {
					seen[it.cell], it.maybe = true, true
					merged.items = append(merged.items, it)
				}
			}
		}
		return merged
	}
	return &list{items: []item{m.others()}}
}

func (m *machine) appended(to, more value) value {
	l := m.asList(to)
	if l.whole != nil {
		l.whole.escape(m)
	}
	l.shared = true
	tail := m.copyList(m.asList(more))
	if _, foreign := to.(*unknown); foreign {
		tail.escape(m) // they may land in spare room that others can see
	}
	m.spend(len(l.items) / 8)
	return &list{items: slices.Concat(l.items, tail.items), shared: true}
}

func (m *machine) length(v value) value {
	if s, ok := v.(scalar); ok {
		return scalar{number: float64(len(s.text)), soft: s.soft}
	}
	if l := m.asList(v); l.exact() == len(l.items) {
		return scalar{number: float64(len(l.items))}
	}
	return new(unknown)
}

// position returns v as an index of at most limit, if it is a known one.
func position(v value, limit int) (int, bool) {
	n := number(v)
	return int(n.Value), n.Known && 0 <= n.Value && n.Value <= float64(limit)
}

// sliced returns v[low:high], where a missing bound is nil.
func (m *machine) sliced(v, low, high value) value {
	l := m.asList(v)
	from, to, ok := 0, len(l.items), true
	if low != nil {
		from, ok = position(low, l.exact())
	}
	if high != nil && ok {
		to, ok = position(high, l.exact())
	}
	if !ok || from > to || to-from < len(l.items) && slices.ContainsFunc(l.items, func(it item) bool { return it.unordered }) {
		return m.escape(v)
	}
	part := &list{items: l.items[from:to:to], shared: l.shared, whole: l.whole}
	if to < len(l.items) && l.whole == nil {
		part.whole = l
	}
	return part
}

// element returns the cell of v[key]. If that is not known, the cell holds what
// the element may be, and a write spoils the list.
func (m *machine) element(v, key value, write bool) *cell {
	l := m.asList(v)
	if l.header != nil {
		c, _ := m.entry(v, key, write)
		return c
	}
	if i, ok := position(key, l.exact()-1); ok && !l.items[i].unordered && (!write || !l.shared) {
		return l.items[i].cell
	}
	return m.anyElement(v, key, write)
}

// entry is element for a map. It also returns whether the key is there.
func (m *machine) entry(v, key value, write bool) (*cell, value) {
	l := m.asList(v)
	k, known := asScalar(key)
	known = known && l.made != nil
	m.spend(len(l.items) / 8)
	for _, it := range l.items {
		have, ok := asScalar(it.key)
		if same := ok && have.text == k.text && have.number == k.number; known && same && !it.maybe {
			return it.cell, scalar{number: 1, soft: k.soft}
		} else if same || !ok {
			known = false
		}
	}
	switch {
	case !known || k.soft:
		return m.anyElement(v, key, write), new(unknown)
	case write && m.guard != nil:
		m.touch(l.header)
		l.items = append(l.items, item{key: k, cell: m.newCell(zero{}), maybe: !l.made.Implies(m.guard)})
		c := l.items[len(l.items)-1].cell
		c.id, c.owner = l.header.id, l.header.owner
		return c, truth(true)
	}
	return m.holder(zero{}), truth(false)
}

func (m *machine) anyElement(v, key value, write bool) *cell {
	l := m.asList(v)
	if write {
		m.escape(v, key)
		return m.foreignCell()
	}
	m.inspect(key)
	m.spend(len(l.items) / 4)
	// The unknown keeps a lone candidate from passing for certain.
	values := []value{new(unknown)}
	for _, it := range l.items {
		if v := m.load(it.cell); !isData(v) && !it.many {
			values = append(values, v)
		}
	}
	return m.holder(m.oneOf(values...))
}

func isData(v value) bool {
	_, ok := asScalar(v)
	return ok
}

// each calls f for each element of a variadic argument, under the guard that it is there.
func (m *machine) each(v value, f func(i int, v value)) {
	unordered := m.unordered
	defer func() { m.unordered = unordered }()
	for i, it := range m.asList(v).items {
		if m.guard == nil {
			return
		}
		m.unordered = unordered || it.unordered
		m.spend(1)
		if it.maybe {
			m.perhaps(func() { f(i, m.load(it.cell)) })
		} else {
			f(i, m.load(it.cell))
		}
	}
}
