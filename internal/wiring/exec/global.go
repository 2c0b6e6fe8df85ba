package exec

import (
	"go/token"
	"slices"

	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// InitOrder is the reason for what depends on packages that do not import each other.
const InitOrder = "it depends on the order in which packages are initialised"

// Initialize runs what comes before main. The order of packages that do not import each other is not
// known. So what two of them write is given up, and so is all that one does which reads what another writes.
func (m *Machine) Initialize() {
	type turn struct {
		path     string
		from, to int
		written  []*cell
		why      trace.Cause
	}
	var turns []*turn
	writers, reads := map[*cell]*turn{}, map[*turn][]*cell{}
	for _, name := range m.code.Inits() {
		fn := m.code.Func(name)
		t, mark, older := &turn{path: name.Package(), from: m.Time + 1, why: trace.Cause{Kind: trace.Lost, In: fn, Node: fn.Code(), Reason: InitOrder}}, len(m.Journal), m.Cells
		m.Initializing, m.In, m.Node = fn, fn, fn.Code()
		m.Watch = func(c *cell) { reads[t] = append(reads[t], c) }
		if fn.Kind == ir.Variable {
			m.global(name, 0)
		} else {
			m.Invoke(m.Function(name, nil))
		}
		m.Tick(domain.Gameplay) // the next init function may be one that does not wire
		m.Watch, t.to, t.written, turns = nil, m.Time, m.Written(mark, m.Cells), append(turns, t)
		for _, c := range t.written {
			last := writers[c]
			writers[c] = t
			if last == nil || m.inOrder(last.path, t.path) || c.ID > older {
				continue
			}
			if l, ok := m.Read(c, m.PC).(*domain.List); ok { // each has appended to it
				for _, it := range l.Items {
					it.Cell.Move()
				}
			} else if c.IsOrdinary() {
				m.GiveUp(c, t.why)
			}
		}
	}
	m.Initializing = nil
	for _, t := range turns {
		if !slices.ContainsFunc(reads[t], func(c *cell) bool {
			return writers[c] != nil && !m.inOrder(t.path, writers[c].path) && !slices.Contains(t.written, c)
		}) {
			continue
		}
		m.Blind(t.why) // in the other order it may write what it has not in this one
		m.Muddle(t.from, t.to, t.why)
		for _, c := range t.written {
			m.GiveUp(c, t.why)
		}
	}
}

// inOrder reports whether it is known which of two packages is initialised first.
func (m *Machine) inOrder(a, b string) bool {
	return a == b || m.code.Imports(a, b) || m.code.Imports(b, a)
}

// global returns a package-level variable, which is initialized on first use.
func (m *Machine) global(name symbol.Name, class ir.Class) *cell {
	c, fn := m.globals[name], m.code.Func(name)
	h := m.HolderOf(name.Package())
	if c == nil {
		other := &domain.Unknown{Cause: m.Because(trace.Input, "it comes from "+name.Short("")+", which vixvet does not follow"), Holder: h}
		// It is older than any task or loop, and unknown to an initializer that leads back to it.
		c = &cell{ID: 1, Writes: []domain.Write{{When: cond.True, Value: other}}}
		m.globals[name] = c
		if fn != nil && !fn.Broken && fn != m.Entry {
			m.beforeAll(func() { c.Writes[0].Value = m.initial(fn, other) })
		}
	}
	if class == 0 || c.Class != 0 {
		return c
	}
	c.Class = class
	if !m.Whole() && (fn == nil || fn.Changes || token.IsExported(name.Member())) {
		c.Holds = append(c.Holds, domain.Hold{Holder: domain.Anyone, Since: m.Clock}) // the entry's callers
	}
	if fn == nil || m.code.Writes(class) || m.code.Reads(class) {
		// Its holder has had it since before main, when its own init functions ran.
		m.EscapeWhere(cond.True, domain.Pointer{To: c}, h)
		domain.Reachable(domain.Pointer{To: c}, -1, backdate)
	}
	return c
}

// backdate makes the holds on c as old as the program, and asks for what it leads to.
func backdate(c *cell) bool {
	c.Refreshed = 0
	for i := range c.Holds {
		if c.Holds[i].Holder != domain.Anyone {
			c.Holds[i].Since = 0
		}
	}
	return true
}

// beforeAll runs f as if before anything else: on every path, and in no task or loop.
func (m *Machine) beforeAll(f func()) {
	frame, cells, events, mark := m.frame, m.Cells, m.Events, len(m.Journal)
	if m.Repeating() {
		m.Cells = 1 // what it makes is as old as the variable
	}
	m.frame = new(activation)
	m.Apart(cond.True, f)
	m.frame, m.Cells = frame, max(cells, m.Cells)
	if m.Initializing == nil {
		m.Journal, m.Events = m.Journal[:mark], events
	}
}

// initial returns the value that a package-level variable has when the traced code first looks at it, or else other.
func (m *Machine) initial(fn *ir.Func, other *domain.Unknown) value {
	if fn.Embeds != nil {
		return m.model.Embedded(fn)
	}
	if !m.Whole() && fn.Changes {
		other.Holder = domain.Anyone
		return other
	}
	// Go has run the initializer long ago, so it must not see what has been written since.
	late, watch := false, m.Watch
	m.Watch = func(read *cell) { late = late || read.Changed || read.Last().Alien }
	if !fn.Wires { // and what it writes has long been written, as gameplay's summary allows for
		run := &domain.Run{Older: max(m.Cells, 1)}
		m.Run, m.Cells = run, run.Older
		defer func() { run.Finished = true }()
	}
	m.Initializers++
	v := m.enter(m.Function(fn.Name, nil), nil)
	m.Initializers--
	m.Watch = watch

	text, isText := domain.AsText(v)
	list, isList := v.(*domain.List)
	switch open := !m.Whole() && token.IsExported(fn.Name.Member()); { // any importer may have added to it, or changed it
	case !m.Live():
		return other
	case isText && fn.Settable && !late:
		return domain.Text{S: text.S, Soft: true}
	case open && isList && !late:
		return &domain.List{Items: slices.Concat(list.Items, m.AsList(other).Items), NotNil: list.NotNil}
	case late && m.Whole() && !fn.Wires: // it leads to no wiring
		m.Escape(v, other.Holder)
		return other
	case open || late:
		return m.Forget(v, other.Cause)
	}
	return v
}
