package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// A cohort is cells of which tasks have written either all or none, so that one
// decision says which. That is how set-up which waits for its first turn is known
// to run once, and to be complete afterwards:
//
//	if !g.started {
//		g.started = true
//		service.Add(g.services, audio)
//	}
type cohort struct {
	members []*cell
	bases   map[*cell]write // a member that other code writes again is on its own

	wrote   cond.Cond // that one of the runs so far has written them
	turn    int       // of the latest decision
	written cond.Cond // that decision
	users   []*task   // that have relied on it
}

// lastWrite returns the latest write to c that is neither alien nor the given run's.
func lastWrite(c *cell, except *run) write {
	for _, w := range slices.Backward(c.writes) {
		if !w.alien && (except == nil || w.run != except) {
			return w
		}
	}
	return write{}
}

// writtenByTasks returns the condition that tasks have written c.
func (m *machine) writtenByTasks(c *cell, why cause) cond.Cond {
	co := m.cohorts[c]
	if co == nil || co.bases[c] != lastWrite(c, nil) {
		return m.decide(why)
	}
	r := m.running
	if r != nil && r.turn == m.interfered {
		if _, ok := r.found[co]; !ok {
			r.found[co], co.users = m.or(m.decide(why), co.wrote), append(co.users, r.task)
		}
		return r.found[co]
	}
	if co.turn != m.interfered {
		co.turn, co.written = m.interfered, m.or(m.decide(why), co.wrote)
	}
	return co.written
}

// regroup sorts the cells that a run has written into cohorts. wrote has the
// condition for each, on the paths where the run succeeds.
func (m *machine) regroup(r *run, written []*cell, wrote map[*cell]cond.Cond, succeeded cond.Cond) {
	var fresh []*cell
	var touched []*cohort
	for _, c := range written {
		if co := m.cohorts[c]; c.others == nil {
			fresh = append(fresh, c)
		} else if co != nil && !slices.Contains(touched, co) {
			touched = append(touched, co)
		}
	}
	for _, part := range partition(fresh, func(c *cell) cond.Cond { return wrote[c] }) {
		m.form(part, wrote[part[0]], func(c *cell) write { return lastWrite(c, r) })
	}
	for _, co := range touched {
		before := m.and(r.found[co], succeeded)
		parts := partition(co.members, func(c *cell) cond.Cond { return m.or(wrote[c], before) })
		if len(parts) == 1 {
			co.wrote = m.or(co.wrote, wrote[co.members[0]])
			m.markOnce(r, co, wrote[co.members[0]], succeeded)
			continue
		}
		for _, part := range parts {
			m.form(part, m.or(co.wrote, wrote[part[0]]), func(c *cell) write { return co.bases[c] })
		}
		for _, t := range co.users {
			t.misled = true
		}
	}
}

func (m *machine) form(members []*cell, wrote cond.Cond, base func(*cell) write) {
	co := &cohort{members: members, bases: map[*cell]write{}, wrote: wrote}
	for _, c := range members {
		m.cohorts[c], co.bases[c] = co, base(c)
	}
}

// partition groups cells by a condition, in order.
func partition(cells []*cell, by func(*cell) cond.Cond) [][]*cell {
	var parts [][]*cell
	index := map[cond.Cond]int{}
	for _, c := range cells {
		key := by(c)
		if _, ok := index[key]; !ok {
			index[key], parts = len(parts), append(parts, nil)
		}
		parts[index[key]] = append(parts[index[key]], c)
	}
	return parts
}

// markOnce finds the additions that a run makes only while a cohort is unwritten, and
// then writes it. They do not repeat, and nor do those of the task's runs before there was a cohort.
func (m *machine) markOnce(r *run, co *cohort, wrote, succeeded cond.Cond) {
	before, decided := r.found[co]
	if !decided {
		return
	}
	for _, s := range r.task.repeating {
		if s.start != r.start || m.and(s.When, before) != cond.False || !m.space.Implies(m.and(s.When, succeeded), wrote) {
			continue
		}
		for _, same := range r.task.repeating {
			if same.Path == s.Path && (same == s || m.space.Implies(m.and(same.When, r.task.succeeded), co.wrote)) {
				same.Repeats = false
			}
		}
	}
}
