package interp

import (
	"maps"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// A reading is what a task has seen in a cell.
type reading struct {
	values  []value
	version int
	single  bool // the cell had one value on all paths
}

// publish keeps what a run has written, and lets the tasks that it has made outlive it.
func (m *machine) publish(r *run, written []*cell, succeeded cond.Cond) {
	// prefer narrows a condition to the paths on which the task does not fail, if there are any.
	prefer := func(c cond.Cond) cond.Cond {
		if both := m.and(c, succeeded); both != cond.False {
			return both
		}
		return c
	}
	own := func(w write) bool { return w.run == r && !w.alien }
	type output struct {
		cell  *cell
		value value
	}
	counts := cond.True
	if r.task.group != nil && succeeded != cond.False {
		counts = succeeded // Wait tells of a failure
	}
	var outputs []output
	wrote := map[*cell]cond.Cond{}
	d := &detacher{machine: m, after: r.cells}
	for _, c := range written {
		m.dropFinished(c)
		unwritten := m.walk(c, r.start, func(w write, when cond.Cond) bool {
			for _, alt := range alternatives(w.value) {
				if when := m.and(when, alt.when); own(w) && m.and(when, counts) != cond.False {
					outputs = append(outputs, output{c, alt.value})
					d.add(alt.value, prefer(when))
				}
			}
			return own(w)
		})
		wrote[c] = m.and(succeeded, unwritten.Not())
	}
	if r.task.runs == 1 {
		r.task.always = slices.Clone(written)
	}
	r.task.always = slices.DeleteFunc(r.task.always, func(c *cell) bool { return wrote[c] != succeeded })
	r.task.succeeded = m.or(r.task.succeeded, succeeded)
	m.regroup(r, written, wrote, succeeded)
	m.admit()
	for _, child := range r.born {
		d.add(child.fn, prefer(child.when))
	}
	for i, o := range m.owned {
		if m.space.Implies(o.when, r.start) {
			d.add(o.value, prefer(o.when))
			m.owned[i].when = r.task.when
		}
	}
	d.detach(cond.True)

	for _, o := range outputs {
		if r.task.runs > exactRuns && o.cell.others != nil && !anyone.only(o.cell.name) && m.isGameplay(o.value) {
			o.value = m.blur(o.cell, o.value)
		}
		m.keepAside(o.cell, o.value, r.task)
	}
	for _, child := range r.born {
		t := child.task
		shadow := maps.Clone(r.task.shadow)
		for _, c := range written {
			if m.walk(c, prefer(child.when), func(w write, _ cond.Cond) bool { return own(w) }) == cond.False {
				if shadow == nil {
					shadow = map[*cell]bool{}
				}
				shadow[c] = true
			}
		}
		if child.first {
			t.shadow, t.when = shadow, cond.False
		}
		maps.DeleteFunc(t.shadow, func(c *cell, _ bool) bool { return !shadow[c] })
		t.when = m.or(t.when, r.task.when)
		if r.outer != nil {
			r.outer.born = append(r.outer.born, birth{t, child.fn, r.start, false})
		}
	}
}

// isGameplay reports whether v is an object that leads to no wiring.
func (m *machine) isGameplay(v value) bool {
	return !isData(v) && !isA[*unknown](v) && !leadsTo([]value{v}, func(v value) bool {
		r, ok := v.(*record)
		return m.isWiring(v, 0) || ok && r.typ != ""
	})
}

// blur returns an unknown for v, and for the other gameplay that tasks have written to c.
func (m *machine) blur(c *cell, v value) value {
	all := &escaper{m, gameplay, cond.True}
	all.value(v)
	c.others.values = slices.DeleteFunc(c.others.values, func(old value) bool {
		gone := m.isGameplay(old)
		if gone {
			all.value(old)
		}
		return gone
	})
	u := m.unknown(timing, "it changes as the game runs")
	u.set = !isA[*list](v)
	return u
}

// keepAside notes that c may have the value v whenever t has had a turn.
func (m *machine) keepAside(c *cell, v value, t *task) {
	if c.others == nil {
		c.others, c.writer = new(valueSet), t
	} else if c.writer != t {
		c.writer = nil
	}
	if m.gather(c.others, v) {
		c.version++
		m.gains++
	}
	for _, name := range c.names {
		m.keepAside(c.fields[name], m.project(v, name), t)
	}
}

// view returns how much of c a task sees: what the code that gave it a turn left there, and what tasks write.
func (t *task) view(c *cell) (base, others bool) {
	if t == nil {
		return true, c.others != nil
	}
	return !t.shadow[c] || c.others == nil, c.others != nil && (!t.once || c.writer != t)
}

// interfere allows for what tasks may have written to c.
func (m *machine) interfere(c *cell) {
	m.dropFinished(c)
	if c.others == nil || c.refreshed >= m.interfered {
		return
	}
	// Only a frame lets tasks change the scene. Other turns put up a fence; see [machine.frames].
	if (c.name == frameField || isCurrent(c)) && c.last().time >= m.framed {
		return
	}
	c.refreshed = m.clock
	var t *task
	if m.running != nil {
		t = m.running.task
	}
	base, others := t.view(c)
	if !others {
		return
	}
	why := m.because(timing, "it depends on which callbacks have run")
	w := write{when: cond.True, value: m.fresh(c.others, why), run: m.running, alien: true}
	if n := len(c.writes); n > 1 && c.writes[n-1].alien && c.writes[n-1].run == m.running && c.writes[n-1].when != cond.True {
		c.writes = c.writes[:n-1]
	}
	if base {
		w.when = m.writtenByTasks(c, why)
	}
	m.put(c, w)
}

// isCurrent reports whether c holds a game's current loop or registry, which its scenes replace.
func isCurrent(c *cell) bool {
	return isA[pointer](c.last().value) && !slices.ContainsFunc(c.others.values, func(v value) bool {
		p, ok := v.(pointer)
		return !ok || !p.to.isRuntimeObject()
	})
}

// noteRead remembers what the running task finds in a cell that is older than its run.
func (m *machine) noteRead(c *cell) {
	r := m.running
	if r == nil || c.id > r.cells {
		return
	}
	if last := c.last(); last.run == r && !last.alien && m.space.Implies(m.pc, last.when) {
		return
	}
	t := r.task
	seen := t.reads[c]
	if seen == nil {
		if t.reads == nil {
			t.reads = map[*cell]*reading{}
		}
		seen = &reading{version: -1}
		t.reads[c], t.order = seen, append(t.order, c)
	}
	if seen.version == c.version && seen.single {
		return
	}
	seen.version, seen.single = c.version, len(c.writes) == 1 && c.others == nil
	for _, v := range m.visible(t, c, r, r.start) {
		if !slices.Contains(seen.values, v) {
			seen.values = append(seen.values, v)
		}
	}
}

// visible returns the values that t may find in c where known holds, leaving out what the given run wrote.
func (m *machine) visible(t *task, c *cell, r *run, known cond.Cond) []value {
	var values []value
	base, others := t.view(c)
	if others {
		values = append(values, c.others.values...)
	}
	if base {
		m.walk(c, known, func(w write, when cond.Cond) bool {
			if w.alien || r != nil && w.run == r {
				return false
			}
			for _, alt := range alternatives(w.value) {
				if m.and(when, alt.when) != cond.False {
					values = append(values, alt.value)
				}
			}
			return true
		})
	}
	return values
}

// isStale reports whether t would see something that it has not.
func (m *machine) isStale(t *task) bool {
	if t.misled {
		return true
	}
	known := m.and(m.pc, t.when)
	for _, c := range t.order {
		m.steps++
		seen := t.reads[c]
		if seen.version == c.version && seen.single || m.changedBy(c, 0) != nil && c.name != frameField {
			continue
		}
		m.dropFinished(c)
		for _, v := range m.visible(t, c, nil, known) {
			if !slices.Contains(seen.values, v) && !slices.ContainsFunc(seen.values, func(old value) bool { return m.covers(old, v) }) {
				seen.values = append(seen.values, v) // even if the next run has no use for it
				return true
			}
		}
	}
	return false
}

// covers reports whether a task that has run with old has no need to run with v.
func (m *machine) covers(old, v value) bool {
	if u, ok := old.(*unknown); ok && !u.set && isData(v) {
		return true
	}
	if t, ok := old.(truth); ok && cond.Cond(t) > cond.True {
		return isData(v)
	}
	a, aList := old.(*list)
	if b, bList := v.(*list); aList && bList {
		return m.signElements(a) == m.signElements(b)
	}
	return m.sign(old) == m.sign(v)
}
