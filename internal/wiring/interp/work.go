package interp

import "github.com/vixvet/vixvet/internal/wiring/ir"

// overworked unwinds the interpreter when the other limits have not been enough.
type overworked struct{}

// allowFor grants the work that a function is worth.
func (m *machine) allowFor(fn *ir.Func) {
	for range fn.Code().All() {
		m.allowed += workPerNode
	}
}

func (m *machine) checkWork() {
	// The declared systems are worth some too, but counting them decodes every import's facts.
	if over := m.steps + m.space.Size() - m.allowed; over > 0 && over > workPerNode*len(m.code.Declared())*10 {
		panic(overworked{})
	}
}

// giveUp is deferred. It makes of an overworked trace one that says only that.
func (m *machine) giveUp(t **Trace) {
	switch r := recover(); r {
	case nil:
	case overworked{}:
		*t = &Trace{Entry: m.Entry, Losses: []*Doubt{m.because(lost, "following the wiring takes too long from here on").doubt()}, entered: m.entered}
	default:
		panic(r)
	}
}
