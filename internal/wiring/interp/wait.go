package interp

import (
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// spawnIn starts a goroutine for which a WaitGroup or an errgroup waits.
func (m *machine) spawnIn(group, callee value) {
	m.spawn(&closure{bound: []value{group, callee}, builtin: func(args []value) value {
		m.done(args[0])
		for _, err := range spread(m.invoke(args[1])) {
			m.under(m.isError(first(err)), m.end) // Wait then returns an error
		}
		return zero{}
	}}, nil)
}

// done notes that a group waits for the running goroutine.
func (m *machine) done(group value) {
	if m.running != nil && m.running.task.once {
		m.running.task.group = group
	}
}

// wait lets the goroutines of a group finish. Where succeeded holds, what they always write is then written.
func (m *machine) wait(group value, succeeded cond.Cond) {
	m.giveTurn(goroutine)
	for _, t := range slices.Clone(m.tasks) {
		if t.group != group || !t.once || t.active {
			continue
		}
		m.under(m.and(t.when, succeeded), func() {
			for _, c := range t.always {
				m.dropFinished(c)
				if co := m.cohorts[c]; co != nil && c.writer == t && co.bases[c] == lastWrite(c, nil) {
					m.store(c, m.fresh(c.others, m.because(input, "it comes from a goroutine")))
				}
			}
		})
	}
}
