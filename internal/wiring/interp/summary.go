package interp

import (
	"hash/maphash"
	"math"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// A generation is one run of code that may run any number of times: a task, or a
// round of an open loop. Its objects stand for those of all such runs.
type generation struct {
	alike map[uint64][]cond.Cond // for each content, where it has a first such object, a second, and so on
}

func (m *machine) hash(s string) uint64 { return maphash.String(m.seed, s) }

// sign returns a value's signature, which is equal for values that stand for the same thing.
func (m *machine) sign(v value) uint64 {
	m.steps++
	var h uint64
	switch v := v.(type) {
	case zero:
	case *unknown:
		if v.set {
			return 2
		}
		return 1
	case integer:
		h = uint64(v) * 31
	case float:
		h = math.Float64bits(float64(v))
	case truth:
		h = uint64(min(v, 2)) * 17
	case text:
		h = m.hash(v.s) - m.hash("")
	case reflected:
		h = m.hash(string(v))
	case *record:
		h = m.hash(string(v.typ))
		for _, f := range v.fields {
			h += mix(m.hash(f.name), m.sign(f.value))
		}
		return h
	case *box:
		h = m.hash(string(v.typ))
	case *closure:
		h = mix(m.hash(string(v.name)), maphash.Comparable(m.seed, v.code))
		for _, t := range v.typeArgs {
			h = mix(h, m.hash(string(t)))
		}
		for param, t := range v.types {
			h += m.hash(string(param + t))
		}
	case *choice:
		var all []uint64
		for _, alt := range v.of {
			all = append(all, m.sign(alt.value))
		}
		return signSet(all)
	case signed:
		h = v.sign(m)
	default:
		h = 5
	}
	parts(v, func(v value) { h = mix(h, m.sign(v)) }, func(c *cell) { h = mix(h, m.signCell(c)) })
	return h
}

// A signed value adds to the signatures of its parts.
type signed interface{ sign(*machine) uint64 }

func signSet(all []uint64) (h uint64) {
	slices.Sort(all)
	if all = slices.Compact(all); len(all) == 1 {
		return all[0]
	}
	for _, one := range all {
		h = mix(h, one)
	}
	return h
}

// signCell goes by identity for a cell that is made just once, and otherwise by
// what it holds when it is first asked for.
func (m *machine) signCell(c *cell) uint64 {
	switch {
	case c.signature != 0:
	case c.parent != nil:
		c.signature = mix(m.signCell(c.parent), m.hash(c.name))
	case c.generation == nil:
		c.signature = maphash.Comparable(m.seed, c)
	default:
		c.signature = 1 // for now, in case it leads to itself
		content := m.signContent(c)
		if c.generation.alike == nil {
			c.generation.alike = map[uint64][]cond.Cond{}
		}
		taken := c.generation.alike[content]
		nth := slices.IndexFunc(taken[:min(len(taken), maxLists)], func(when cond.Cond) bool { return m.and(when, c.made) == cond.False })
		if nth < 0 {
			nth, taken = len(taken), append(taken, cond.False)
		}
		taken[nth], c.generation.alike[content] = m.or(taken[nth], c.made), taken
		c.signature = mix(content, uint64(nth)+1)
	}
	return c.signature
}

func (m *machine) signContent(c *cell) uint64 {
	var all []uint64
	for _, w := range c.writes {
		if !w.alien {
			all = append(all, m.sign(w.value))
		}
	}
	h := signSet(all)
	for name, f := range c.fields {
		if f.version > 0 {
			h += mix(m.hash(name), m.signContent(f))
		}
	}
	return h
}

// several stands, in a cell, for a value that may be another at each look.
type several struct {
	object
	values []value
	cause  cause
}

func (s *several) contents() []value { return s.values }

// A valueSet is the values that a variable gets over any number of rounds or runs.
type valueSet struct {
	values  []value
	signs   map[uint64]bool
	scalars int
	open    bool // it has an unknown, which stands for any further string or number

	grown    *list // stands for the lists that grow from round to round
	elements *valueSet
}

// gather adds v to a set, and reports whether the set is the larger for it.
func (m *machine) gather(s *valueSet, v value) (gained bool) {
	for _, alt := range alternatives(v) {
		v := alt.value
		switch x := v.(type) {
		case truth:
			if cond.Cond(x) > cond.True {
				gained = m.gather(s, zero{}) || gained
				v = truth(cond.True)
			}
		case *several:
			for _, v := range x.values {
				gained = m.gather(s, v) || gained
			}
			continue
		}
		gained = m.gatherOne(s, v) || gained
	}
	return gained
}

func (m *machine) gatherOne(s *valueSet, v value) bool {
	sign := m.sign(v)
	if l, ok := v.(*list); ok {
		sign = m.signElements(l)
	}
	if s.signs[sign] || s.open && isData(v) {
		return false
	}
	if s.signs == nil {
		s.signs = map[uint64]bool{}
	}
	s.signs[sign] = true

	changes := m.because(timing, "it changes as the game runs")
	switch x := v.(type) {
	case *list:
		if s.grown != nil || x.grown && slices.ContainsFunc(s.values, func(v value) bool { return m.extends(x, v) }) {
			return m.grow(s, x)
		}
	case integer, float:
		if s.scalars++; s.scalars > 1 {
			v = &unknown{cause: changes, holder: gameplay} // a counter would go on for ever
		}
	case text:
		if s.scalars++; s.scalars > maxScalars/2 {
			v = &unknown{cause: changes, holder: gameplay}
		}
	}
	switch {
	case len(s.values) < maxChoices/2:
	case isA[*Frame](v): // it is in doubt only if something is added to it
		v = m.unknown(lost, "the loop may hold any of too many scenes")
	default:
		v = m.forget(v, m.because(lost, "it has too many possible values"))
	}
	if u, ok := v.(*unknown); ok && !u.set {
		if s.open {
			return false
		}
		s.open, s.values = true, slices.DeleteFunc(s.values, isData)
	}
	s.values = append(s.values, v)
	return true
}

func (m *machine) signElements(l *list) uint64 {
	h := uint64(7)
	for _, it := range l.items {
		h = mix(h, m.signContent(it.cell)+uint64(min(it.when, 2)))
	}
	return h
}

// extends reports whether l is another list with more elements at its end.
func (m *machine) extends(l *list, other value) bool {
	shorter, ok := other.(*list)
	return ok && len(shorter.items) < len(l.items) && m.commonPrefix(shorter, l) == len(shorter.items)
}

func (m *machine) commonPrefix(a, b *list) int {
	n := 0
	for n < min(len(a.items), len(b.items)) && a.items[n].many == b.items[n].many && m.signContent(a.items[n].cell) == m.signContent(b.items[n].cell) {
		n++
	}
	return n
}

// grow replaces the lists of a set by one: the elements that they all start with, then any number of the others.
func (m *machine) grow(s *valueSet, l *list) bool {
	lists, gained := []*list{l}, s.grown == nil
	s.values = slices.DeleteFunc(s.values, func(v value) bool {
		l, ok := v.(*list)
		if ok {
			lists = append(lists, l)
		}
		return ok
	})
	oldest := lists[len(lists)-1]
	n := slices.IndexFunc(append(slices.Clip(oldest.items), item{}), func(it item) bool { return it.when != cond.True || it.many })
	before := n
	for _, l := range lists {
		n = min(n, m.commonPrefix(oldest, l))
	}
	if s.elements == nil {
		s.elements = new(valueSet)
	}
	for _, l := range lists {
		for _, it := range l.items[n:] {
			gained = m.gather(s.elements, m.elementValue(it.cell)) || gained
		}
	}
	rest := m.newCell(&several{values: slices.Clone(s.elements.values), cause: m.because(timing, "the list grows as the game runs")})
	s.grown = &list{items: append(slices.Clone(oldest.items[:n]), item{rest, cond.True, true}), set: cond.True, grown: true}
	s.values = append(s.values, s.grown)
	return gained || n < before
}

// elementValue returns all that an element may be, on any path.
func (m *machine) elementValue(c *cell) value {
	if c.fields != nil {
		return m.loadWhole(c)
	}
	return m.read(c, cond.True)
}

// fresh returns a value that is any of the set's. Its unknowns are new ones, as
// those of another round need not be equal to those of this.
func (m *machine) fresh(s *valueSet, why cause) value {
	values := slices.Clone(s.values)
	for i, v := range values {
		if u, ok := v.(*unknown); ok {
			values[i] = &unknown{cause: u.cause, holder: u.holder, set: u.set}
			if u.cause.kind == refusal {
				values[i].(*unknown).cause.kind = input
			}
		}
	}
	return m.anyOf(values, why)
}

// A detacher frees the objects of a generation from the path on which they were
// made, so that a later round or task can use them on a path of its own.
type detacher struct {
	*machine
	after int // the cells that are younger than this are the generation's
	cells []*cell
	known map[*cell]cond.Cond
}

// add notes that v outlives the generation where known holds.
func (d *detacher) add(v value, known cond.Cond) {
	parts(v, func(v value) { d.add(v, known) }, func(c *cell) { d.addCell(c, known) })
}

func (d *detacher) addCell(c *cell, known cond.Cond) {
	before, seen := d.known[c]
	if c.id <= d.after || seen && d.space.Implies(known, before) {
		return
	}
	if d.known == nil {
		d.known = map[*cell]cond.Cond{}
	}
	if d.known[c] = d.or(before, known); !seen {
		d.cells = append(d.cells, c)
	}
	d.dropFinished(c)
	for _, w := range c.writes {
		d.add(w.value, known)
	}
	for _, name := range c.names {
		d.addCell(c.fields[name], known)
	}
}

// detach gives each cell, where when holds, the value that it has on the paths where it outlives the generation.
func (d *detacher) detach(when cond.Cond) {
	for _, c := range d.cells {
		if len(c.writes) > 1 {
			d.put(c, write{when: when, value: d.read(c, d.known[c]), run: d.running})
		}
	}
}

// written returns the cells that were made up to the given one, and written since the journal had the given length.
func (m *machine) written(mark, upTo int) []*cell {
	var cells []*cell
	seen := map[*cell]bool{}
	for _, c := range m.journal[mark:] {
		if c.id <= upTo && !seen[c] {
			seen[c], cells = true, append(cells, c)
		}
	}
	return cells
}
