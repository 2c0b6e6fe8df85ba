package solve

import (
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// While runs body for as long as test holds, any number of times. Before each round, the variables
// that rounds change get any of the values that they have had at the start of one. When a round
// adds none, no later round can differ, and the path that goes on for ever is dropped.
func (s *Solver) While(loop *ir.Node, test func() cond.Cond, body func()) {
	generation, account, left := s.Generation, s.accountOf(loop), cond.False
	mayLeave := func() {
		c := test()
		left, s.PC = s.Or(left, s.And(s.PC, c.Not())), s.And(s.PC, c)
	}
	var cells []*cell
	sets := map[*cell]*domain.Set{}
	setOf := func(c *cell) *domain.Set {
		if sets[c] == nil {
			sets[c], cells = new(domain.Set), append(cells, c)
		}
		return sets[c]
	}
	s.open++
	before := s.Cells
	wired := false // by the latest round
	s.settle(func(i int) bool {
		for _, c := range cells {
			s.Overwrite(c, s.Fresh(sets[c], s.Because(trace.Timing, "it depends on how many rounds this loop has run")))
		}
		mark, older, gains, events, steps := len(s.Journal), s.Cells, s.gains, s.Events, s.work()
		in, node, clock, held := s.In, s.Node, s.Clock, len(s.held)
		s.Generation = new(domain.Generation)
		mayLeave()
		body()
		wired, s.Generation.Over = events != s.Events, true
		s.In, s.Node, account.spent = in, node, account.spent+s.work()-steps

		// If the first round has wired, or let other code run, a second is needed even if no variable has changed: it
		// may add the same twice. Nested loops double at each level that way, so one that has used up its share does without.
		again := i == 0 && (wired || clock != s.Clock) && account.spent < fullShare
		// And the next round must find unknown what this one has let escape.
		again = again || slices.ContainsFunc(s.held[held:], func(c *cell) bool { return 0 < c.ID && c.ID <= before })
		var outputs []output
		for _, c := range s.Written(mark, older) {
			// A pointer that is not known may be a new one in each round. If it is not, the next round shows that.
			if c.Root().Found <= older && s.Live() {
				outputs = append(outputs, output{c, s.where(s.Read(c, s.PC), s.PC)})
			}
		}
		return s.keep(loop, outputs, nil, older, s.PC, setOf) != nil || again || gains != s.gains
	})
	if wired && s.Live() {
		mayLeave() // or what the last round wires would seem never to meet what follows the loop
	}
	s.End()
	s.PC, s.open, s.Generation = left, s.open-1, generation
}

// where returns the alternatives of v, each with its condition narrowed to known.
func (s *Solver) where(v value, known cond.Cond) (all []domain.Alternative) {
	for _, alt := range domain.Alternatives(v) {
		if when := s.And(known, alt.When); when != cond.False {
			all = append(all, domain.Alternative{When: when, Value: alt.Value})
		}
	}
	return all
}

// EachItem calls f for each element of a variadic argument: where it is there, and as often as it may be.
func (s *Solver) EachItem(v value, f func(i int, v value)) {
	unordered, items := s.Unordered, s.AsList(v).Items
	if len(items) > 1 && slices.ContainsFunc(items, func(it domain.Item) bool { return it.Cell.Moved() }) {
		s.Time++
		defer s.Contest(s.Time, s.Cells, s.Because(trace.Lost, "it depends on the order of this list"))
	}
	for i, it := range items {
		s.Unordered = unordered || it.Cell.Moved()
		round := func() { s.Each(s.Load(it.Cell), func(v value) { f(i, v) }) }
		s.Round(i, func() {
			if it.Many {
				s.Under(it.When, func() { s.While(s.Node, s.Maybe, round) })
			} else {
				s.Under(it.When, round)
			}
		})
	}
	s.Unordered = unordered
}
