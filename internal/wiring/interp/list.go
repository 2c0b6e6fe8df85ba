package interp

import (
	"go/token"
	"go/types"
	"slices"
	"strconv"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A list is a slice, or what a loop sees of a map or a sequence.
type list struct {
	object
	items []item
	keys  []value   // of a map
	set   cond.Cond // that it is not nil

	// It comes from append, so it may or may not share its elements with other lists.
	shared bool
	// The elements that may lie in its spare room, which another append would overwrite.
	// It is nil if there is certainly no such room.
	beyond *[][]item
}

// An item is an element of a list.
type item struct {
	cell *cell
	when cond.Cond // that it is there
	many bool      // it stands for any number of elements
}

// fixed reports whether an item is certainly there, once, and where it seems to be.
func (m *machine) fixed(it item) bool {
	return !it.many && !it.cell.moved && (it.when == cond.True || m.space.Implies(m.pc, it.when))
}

func (m *machine) newList(class ir.Class, values ...value) *list {
	l := &list{items: make([]item, len(values)), set: cond.True}
	for i, v := range values {
		l.items[i] = item{cell: m.newCell(v), when: cond.True}
		l.items[i].cell.class = class
	}
	return l
}

// copied returns new elements with the values of items.
func (m *machine) copied(items []item, class ir.Class) []item {
	items = slices.Clone(items)
	for i, it := range items {
		v := it.cell.writes[0].value
		if _, ok := v.(*several); !ok || len(it.cell.writes) > 1 {
			v = m.load(it.cell)
		}
		items[i].cell = m.newCell(v)
		items[i].cell.class, items[i].cell.moved = max(class, it.cell.class), it.cell.moved
	}
	return items
}

// summarize returns one item that stands for any number of the given ones.
func (m *machine) summarize(items []item, why cause) item {
	var set valueSet
	for _, it := range items {
		m.gather(&set, m.elementValue(it.cell))
	}
	return item{m.newCell(&several{values: set.values, cause: why}), cond.True, true}
}

// asList returns v as one list, whose items are there under the conditions of v's alternatives.
func (m *machine) asList(v value) *list {
	switch v := v.(type) {
	case *list:
		return v
	case zero:
		return new(list)
	case pointer:
		return m.entries(v.to)
	case *unknown:
		v.used = true
		element := &cell{writes: []write{{when: cond.True, value: v.part("[]")}}}
		return &list{items: []item{{element, cond.True, true}}, set: m.isNil(v).Not(), shared: true}
	case *choice:
		return m.merged(v)
	}
	return m.asList(m.forget(v, m.because(lost, "vixvet does not look inside this value")))
}

func (m *machine) merged(c *choice) *list {
	all := &list{shared: true}
	at := map[*cell]int{}
	for _, alt := range c.of {
		if m.and(m.pc, alt.when) == cond.False {
			continue
		}
		l := m.asList(alt.value)
		all.set = m.or(all.set, m.and(alt.when, l.set))
		if l.beyond != nil {
			all.beyond = l.beyond
		}
		next := 0 // where the list's next element belongs
		for _, it := range l.items {
			m.steps++
			it.when = m.and(it.when, alt.when)
			if i, ok := at[it.cell]; ok && i >= next {
				all.items[i].when, next = m.or(all.items[i].when, it.when), i+1
			} else {
				at[it.cell], all.items = len(all.items), append(all.items, it)
				next = len(all.items)
			}
		}
	}
	for i, it := range all.items {
		all.items[i].when = m.space.Given(it.when, m.pc)
	}
	return all
}

func (m *machine) appended(to, more value, class ir.Class) value {
	l, tail := m.asList(to), m.copied(m.asList(more).items, class)
	if len(tail) == 0 {
		return to
	}
	if l.beyond != nil {
		m.overrun(*l.beyond, tail)
		*l.beyond = append(*l.beyond, tail)
	}
	if u, ok := to.(*unknown); ok {
		m.escape(&list{items: tail}, u.holder) // they may land in spare room that others can see
	}
	m.steps += len(l.items) / 16
	set := l.set
	for _, it := range tail {
		if !it.many {
			set = m.or(set, it.when)
		} else {
			set = m.or(set, m.another())
		}
	}
	return &list{items: slices.Concat(l.items, tail), set: set, shared: true, beyond: new([][]item)}
}

// overrun allows for tail being written over what earlier appends to the same slice put there.
func (m *machine) overrun(earlier [][]item, tail []item) {
	why := m.because(lost, "this append may overwrite what another to the same slice has put there")
	for _, items := range earlier[max(0, len(earlier)-4):] {
		exact := !slices.ContainsFunc(slices.Concat(items, tail), func(it item) bool { return !m.fixed(it) })
		for i, it := range items {
			switch {
			case !exact:
				m.escape(&list{items: tail}, builtins)
				m.under(m.decide(why), func() { m.overwrite(it.cell, m.forget(m.load(it.cell), why)) })
			case i < len(tail):
				m.under(m.decide(why), func() { m.store(it.cell, m.load(tail[i].cell)) })
			}
		}
	}
}

// make returns a slice of zeros, for a length and perhaps a capacity.
func (m *machine) make(class ir.Class, sizes []value) value {
	n, ok := asInteger(sizes[0])
	if !ok || n < 0 || n > maxElements {
		return m.derive("the slice is too long to follow", sizes[0])
	}
	l := m.newList(class, slices.Repeat([]value{zero{}}, int(n))...)
	if len(sizes) > 1 {
		l.beyond = new([][]item)
	}
	return l
}

// elements returns the array in c as a slice.
func (m *machine) elements(c *cell, n *ir.Node) value {
	if n.Length > maxElements {
		m.escape(pointer{c}, builtins)
		m.tick(builtins)
		return m.unknown(input, "the array is too long to follow")
	}
	m.steps += n.Length / 4
	l := &list{set: cond.True}
	for i := range n.Length {
		l.items = append(l.items, item{cell: m.field(c, strconv.Itoa(i), n.Class), when: cond.True})
	}
	return l
}

func (m *machine) length(v value) value {
	return m.split(v, func(v value) value {
		switch v := v.(type) {
		case text:
			if !v.soft {
				return integer(len(v.s))
			}
			return m.length(m.twin(v))
		case *unknown:
			n := v.part("len")
			if v.used = true; n.bounds == nil {
				n.bounds = []bound{{-1, cond.False}}
			}
			return n
		}
		var n value = integer(0)
		for _, it := range m.asList(v).items {
			n = m.nextIndex(n, it)
		}
		return n
	})
}

// nextIndex returns the index after an item that has the given one.
func (m *machine) nextIndex(index value, it item) value {
	if it.many {
		return m.length(m.renewed(m.derive("the length of this list is not known", m.elementValue(it.cell), m.unknown(timing, "the length of this list is not known"))))
	}
	next := m.compute(index, token.ADD, integer(1), types.Int)
	if it.when == cond.True {
		return next
	}
	return m.either(it.when, next, index)
}

// sliced returns v[low:high], where a missing bound is nil.
func (m *machine) sliced(v, low, high value) value {
	if low == nil {
		low = zero{}
	}
	return m.split(v, func(v value) value {
		return m.split(low, func(low value) value {
			if high == nil {
				return m.part(v, low, nil)
			}
			return m.split(high, func(high value) value { return m.part(v, low, high) })
		})
	})
}

func (m *machine) part(v, low, high value) value {
	from, fromKnown := asInteger(low)
	to, toKnown := asInteger(high)
	switch v := v.(type) {
	case text:
		if high == nil {
			to, toKnown = int64(len(v.s)), true
		}
		if fromKnown && toKnown && 0 <= from && from <= to && to <= int64(len(v.s)) {
			return text{v.s[from:to], v.soft}
		}
		return m.derive("vixvet does not work out this part of a string", v, low)
	case *unknown:
		if fromKnown && high == nil {
			return v.part(strconv.FormatInt(from, 10) + ":")
		}
		return m.renewed(v)
	case zero:
		return v
	}

	l := m.asList(v)
	exact := slices.IndexFunc(append(slices.Clip(l.items), item{many: true}), func(it item) bool { return it.many || !m.fixed(it) })
	if high == nil {
		to, toKnown = int64(len(l.items)), true
	}
	switch {
	case fromKnown && from == 0 && high == nil:
		return l
	case fromKnown && toKnown && 0 <= from && from <= to && from <= int64(exact) && (high == nil || to <= int64(exact)):
		part := &list{items: l.items[from:to:to], set: l.set, shared: l.shared, beyond: l.beyond}
		if to < int64(len(l.items)) {
			part.beyond = &[][]item{l.items[to:]}
		}
		return part
	case toKnown && to > int64(len(l.items)):
		return m.forget(l, m.because(lost, "this slice reaches into spare room"))
	}
	rest := m.summarize(l.items, m.derive("the bounds of this slice are not known", low, high).cause)
	return &list{items: []item{rest}, set: l.set, shared: true, beyond: &[][]item{l.items}}
}

// element returns a pointer to v[index]. For a write that may be to any of several
// elements, or to one that another list may share, the elements are given up.
func (m *machine) element(v, index value, write bool) value {
	return m.split(v, func(v value) value {
		if u, ok := v.(*unknown); ok {
			i, known := keyOf(index)
			if !known || write {
				return m.deref(m.renewed(u))
			}
			return pointer{m.newCell(u.part("[" + i + "]"))}
		}
		l := m.asList(v)
		if i, ok := asInteger(index); ok && 0 <= i && i < int64(len(l.items)) && !slices.ContainsFunc(l.items[:i+1], func(it item) bool { return !m.fixed(it) }) {
			if !write || !l.shared {
				return pointer{l.items[i].cell}
			}
		}
		if write {
			why := m.because(lost, "vixvet cannot tell which elements this write changes")
			for _, it := range l.items {
				m.escape(pointer{it.cell}, builtins)
			}
			m.tick(builtins)
			m.oldest = 0
			return m.deref(&unknown{cause: why, holder: anyone})
		}
		return m.anyElement(l, index)
	})
}

// anyElement returns a pointer, for reading, to the element that an index selects.
func (m *machine) anyElement(l *list, index value) value {
	if len(l.items) > maxChoices/2 || slices.ContainsFunc(l.items, func(it item) bool { return it.many || it.cell.moved }) {
		why := m.because(timing, "it depends on this index")
		if len(l.items) > maxChoices/2 {
			why = m.derive("the list is too long to follow", index).cause
		}
		return pointer{m.newCell(m.renewed(m.load(m.summarize(l.items, why).cell)))}
	}
	var all []alternative
	var position value = integer(0)
	within := cond.False
	for _, it := range l.items {
		when := m.and(m.and(it.when, m.equal(index, position)), within.Not())
		all, within, position = append(all, alternative{when, pointer{it.cell}}), m.or(within, when), m.nextIndex(position, it)
	}
	m.under(within.Not(), m.panic)
	return m.join(all, m.pc)
}

// eachItem calls f for each element of a variadic argument, where it is there.
func (m *machine) eachItem(v value, f func(i int, v value)) {
	unordered := m.unordered
	for i, it := range m.asList(v).items {
		m.unordered = unordered || it.cell.moved
		call := func() { m.each(m.load(it.cell), func(v value) { f(i, v) }) }
		m.round(i, func() {
			if it.many {
				m.under(it.when, func() { m.anyNumber(m.node, call) })
			} else {
				m.under(it.when, call)
			}
		})
	}
	m.unordered = unordered
}
