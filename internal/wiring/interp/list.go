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

	grown bool // it comes from append, so a loop may make it longer and longer
	room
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
	l := &list{items: make([]item, len(values)), set: cond.True, room: newRoom(len(values), true)}
	m.steps += len(values) / 4
	for i, v := range values {
		l.items[i] = item{cell: m.newCell(v), when: cond.True}
		l.items[i].cell.class = class
	}
	return l
}

// copied returns new elements with the values of items.
func (m *machine) copied(items []item, class ir.Class) []item {
	items = slices.Clone(items)
	m.steps += len(items)
	for i, it := range items {
		v := it.cell.writes[0].value
		if _, ok := v.(*several); !ok || len(it.cell.writes) > 1 {
			v = m.loadAny(it.cell)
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
		m.refresh(it.cell)
		m.gather(&set, m.elementValue(it.cell))
	}
	return item{m.newCell(&several{values: set.values, cause: why}), cond.True, true}
}

// asList returns v as one list, whose items are there under the conditions of v's alternatives.
func (m *machine) asList(v value) *list {
	switch v := v.(type) {
	case *list:
		return m.withPeers(v)
	case *sequence:
		return m.listOf(v)
	case zero:
		return new(list)
	case pointer:
		return m.entries(v.to)
	case *unknown:
		v.used = true
		c := &cell{writes: []write{{when: cond.True, value: v.part("[]")}}}
		return &list{items: []item{{c, cond.True, true}}, set: m.isNil(v).Not(), grown: true}
	case *choice:
		return m.merged(v.of, m.pc)
	}
	return m.asList(m.forget(v, m.because(lost, "vixvet does not look inside this value")))
}

// merged returns one list that is each of some others under its condition, wherever known holds.
func (m *machine) merged(choices []alternative, known cond.Cond) *list {
	all := &list{grown: true, room: room{full: true}}
	var lists []*list
	var whens []cond.Cond
	pc := m.pc
	for _, alt := range choices {
		if m.pc = m.and(known, alt.when); m.pc != cond.False {
			l := m.asList(alt.value)
			all.set, all.room = m.or(all.set, m.and(alt.when, l.set)), all.either(l.room)
			lists, whens = append(lists, l), append(whens, alt.when)
		}
	}
	m.pc = pc

	start := sharedStart(lists)
	all.items = slices.Clone(start)
	at := map[*cell]int{}
	for k, l := range lists {
		next := 0 // where the list's next element belongs
		for j, it := range l.items[len(start):] {
			m.steps++
			it.when = m.and(it.when, whens[k])
			if i, ok := at[it.cell]; ok && i >= next {
				all.items[i].when, next = m.or(all.items[i].when, it.when), i+1
				continue
			}
			at[it.cell], all.items = len(all.items), append(all.items, it)
			if next = len(all.items); l.keys != nil {
				all.keys = append(all.keys, l.keys[len(start)+j])
			}
		}
	}
	for i := len(start); i < len(all.items); i++ {
		all.items[i].when = m.given(all.items[i].when, known)
	}
	if len(all.keys) != len(all.items) {
		all.keys = nil
	}
	return all
}

// sharedStart returns the items with which all the lists begin.
func sharedStart(lists []*list) []item {
	if len(lists) == 0 {
		return nil
	}
	start := lists[0].items
	for _, l := range lists[1:] {
		n := 0
		for n < min(len(start), len(l.items)) && start[n] == l.items[n] {
			n++
		}
		start = start[:n]
	}
	return start
}

// appended returns append(to, more...). The result keeps the cells of to, as it may in truth.
func (m *machine) appended(to, more value, class ir.Class) value {
	l, tail := m.asList(to), m.copied(m.asList(more).items, class)
	if len(tail) == 0 {
		return to
	}
	m.steps += len(l.items) / 16
	all := slices.Concat(l.items, tail)
	if len(all) > maxItems || countMany(all) > maxChoices/2 {
		return m.asList(m.forget(&list{items: all}, m.because(lost, "the list is too long to follow")))
	}
	set := l.set
	for _, it := range tail {
		if it.many {
			it.when = m.and(it.when, m.another())
		}
		set = m.or(set, it.when)
	}
	for _, it := range l.items {
		it.cell.spread = true
	}
	return &list{items: all, set: set, grown: true, room: m.extend(to, l, tail)}
}

func countMany(items []item) (n int) {
	for _, it := range items {
		if it.many {
			n++
		}
	}
	return n
}

// make returns a slice of zeros, for a length and perhaps a capacity.
func (m *machine) make(class ir.Class, sizes []value) value {
	n, ok := asInteger(sizes[0])
	if !ok || n < 0 || n > maxElements {
		return m.derive("the slice is too long to follow", sizes[0])
	}
	l := m.newList(class, slices.Repeat([]value{zero{}}, int(n))...)
	l.full = len(sizes) == 1
	return l
}

// elements returns the array in c as a slice.
func (m *machine) elements(c *cell, n *ir.Node) value {
	if n.Length > maxElements {
		return m.surrender("the array is too long to follow", pointer{c})
	}
	m.steps += n.Length / 4
	if c.array == nil {
		c.array = new(array)
	}
	l := &list{set: cond.True, room: room{arrays: []*array{c.array}, end: n.Length, full: true}}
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
		const reason = "the length of this list is not known"
		return m.length(m.derive(reason, m.elementValue(it.cell), m.unknown(timing, reason)))
	}
	next := m.compute(index, token.ADD, integer(1), types.Int)
	if it.when == cond.True {
		return next
	}
	return m.either(it.when, next, index)
}

// sliced returns v[low:high:limit], where a missing bound is nil.
func (m *machine) sliced(v, low, high, limit value) value {
	if low == nil {
		low = zero{}
	}
	return m.split(v, func(v value) value {
		return m.split(low, func(low value) value {
			return m.split(high, func(h value) value { return m.part(v, low, h, limit != nil && limit == high) })
		})
	})
}

// part returns v[low:high], which has no spare room if clipped. high may be nil.
func (m *machine) part(v, low, high value, clipped bool) value {
	from, fromKnown := asInteger(low)
	to, toKnown := asInteger(high)
	switch v := v.(type) {
	case text:
		if high == nil {
			to, toKnown = int64(len(v.s)), true
		}
		if !fromKnown || !toKnown {
			return m.derive("vixvet does not work out this part of a string", v, low, high)
		} else if 0 <= from && from <= to && to <= int64(len(v.s)) {
			return text{v.s[from:to], v.soft}
		}
		m.under(cond.Of(!v.soft), m.panic)
		return m.derive("", v)
	case *unknown:
		if fromKnown && high == nil && !v.mayAlias() {
			return v.part(strconv.FormatInt(from, 10) + ":")
		}
		return m.renewed(v)
	case zero:
		return v
	}

	l := m.asList(v)
	exact := m.fixedPrefix(l.items)
	if high == nil {
		to, toKnown = int64(len(l.items)), true
	}
	switch {
	case fromKnown && from == 0 && high == nil:
		return l
	case fromKnown && toKnown && 0 <= from && from <= min(to, int64(exact)) && (high == nil || to <= int64(exact)):
		return &list{items: l.items[from:to:to], set: l.set, grown: l.grown, room: m.shorten(l, int(to), clipped)}
	case fromKnown && toKnown && (from < 0 || from > to) && (high != nil || exact == len(l.items)):
		m.panic()
		return zero{}
	case high != nil && !l.full && m.and(m.pc, m.less(m.length(l), high)) != cond.False && (toKnown || l.hasFollowers()):
		return m.forgetRoom(l)
	}
	return m.between(l, low, high)
}

// fixedPrefix returns how many of the first items are fixed.
func (m *machine) fixedPrefix(items []item) int {
	if i := slices.IndexFunc(items, func(it item) bool { return !m.fixed(it) }); i >= 0 {
		return i
	}
	return len(items)
}

func (m *machine) allFixed(items []item) bool { return m.fixedPrefix(items) == len(items) }

func (m *machine) less(a, b value) cond.Cond { return m.test(m.compute(a, token.LSS, b, types.Int)) }

// between returns l[low:high] when the bounds or the elements' places are not known. high may be nil.
func (m *machine) between(l *list, low, high value) *list {
	part := &list{set: l.set, grown: true, room: m.shorten(l, -1, false)}
	if high != nil && !l.full {
		spare := item{m.newCell(m.unknown(lost, "it lies in a slice's spare room")), m.less(m.length(l), high), true}
		l = &list{items: append(slices.Clip(l.items), spare)}
	}
	why := m.derive("the bounds of this slice are not known", low, high, m.length(l)).cause
	var position value = integer(0)
	for _, it := range l.items {
		var within cond.Cond
		if it.many || it.cell.moved || len(l.items) > maxScalars {
			within = m.decide(why)
		} else if within = m.less(position, low).Not(); high != nil {
			within = m.and(within, m.less(position, high))
		}
		if len(l.items) <= maxScalars {
			position = m.nextIndex(position, it)
		}
		if it.when = m.and(it.when, within); m.and(m.pc, it.when) != cond.False {
			part.items = append(part.items, it)
		}
	}
	return part
}

// element returns a pointer to v[index], through which it may be written if write is set.
func (m *machine) element(v, index value, write bool) value {
	return m.split(v, func(v value) value {
		if u, ok := v.(*unknown); ok {
			if i, known := keyOf(index); known && !write && !u.mayAlias() {
				return pointer{m.newCell(u.part("[" + i + "]"))}
			} else if write {
				u.parts = nil
			}
			return m.deref(m.renewed(u))
		}
		l := m.asList(v)
		if i, ok := asInteger(index); ok && 0 <= i && i < int64(len(l.items)) && m.allFixed(l.items[:i+1]) {
			return pointer{l.items[i].cell}
		}
		if u := m.anyOfCoarsely(l, write); u != nil && write {
			return m.deref(u)
		} else if u != nil {
			return pointer{m.newCell(u)}
		}
		long := len(l.items) > maxChoices/2
		switch {
		case !long && !slices.ContainsFunc(l.items, item.loose):
			return m.selected(l, index)
		case write:
			return m.deref(m.forget(l, m.because(lost, "vixvet cannot tell which element this changes")))
		}
		why := m.because(timing, "it depends on this index")
		if long {
			why = m.derive("the list is too long to follow", index).cause
		}
		return pointer{m.newCell(m.renewed(m.load(m.summarize(l.items, why).cell)))}
	})
}

// loose reports whether an item's index is not known even where it is there.
func (it item) loose() bool { return it.many || it.cell.moved }

// selected returns a pointer to the element that an index selects. Where it selects none, the program panics.
func (m *machine) selected(l *list, index value) value {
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

// copy does copy(to, from), and returns its result.
func (m *machine) copy(to, from value) value {
	return m.split(to, func(to value) value {
		return m.split(from, func(from value) value {
			target, source := m.asList(to).items, m.asList(from).items
			n := min(len(target), len(source))
			if !m.allFixed(target[:n]) || !m.allFixed(source[:n]) {
				m.spoil(to, m.copied(source, 0), "vixvet cannot tell which elements this copies")
				return m.derive("the length of this list is not known", m.length(to), m.length(from))
			}
			for i, it := range m.copied(source[:n], 0) {
				m.store(target[i].cell, m.load(it.cell))
			}
			return integer(n)
		})
	})
}

// spoil gives up on the elements of a list, which may get the values of some others.
func (m *machine) spoil(v value, others []item, reason string) {
	why := m.because(lost, reason)
	m.forget(&list{items: others}, why)
	if u, ok := v.(*unknown); ok {
		u.parts = nil
		m.writeThrough(u)
		return
	}
	for _, it := range m.asList(v).items {
		m.under(it.when, func() { m.store(it.cell, m.forget(m.load(it.cell), why)) })
	}
}

// clear does clear(v), for a slice or a map.
func (m *machine) clear(v value) {
	m.each(v, func(v value) {
		if table, ok := v.(pointer); ok {
			m.clearMap(table.to)
		} else if items := m.asList(v).items; isA[*unknown](v) || slices.ContainsFunc(items, item.loose) {
			m.spoil(v, nil, "vixvet cannot tell which elements this clears")
		} else {
			for _, it := range items {
				m.under(it.when, func() { m.store(it.cell, zero{}) })
			}
		}
	})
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
