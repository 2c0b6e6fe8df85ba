package interp

import (
	"maps"

	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// Code is the source that a [Tracer] follows.
type Code interface {
	// Func returns the code with the given name, or nil if it is not followed.
	Func(symbol.Name) *ir.Func
	// Methods returns methods of the named type t or *t, and among them all that wire.
	Methods(t typekey.Key) []*ir.Func
	// Initializers returns the wiring code that runs before main, by package, imports first.
	Initializers() [][]symbol.Name
	// Changes reports how code that is not traced here may change a package-level variable.
	Changes(symbol.Name) Change
	// Filters reports whether a host that entry does not see start may have been given host.Only.
	Filters(entry *ir.Func) bool
}

// A Tracer makes traces, once for each function.
type Tracer struct {
	code      Code
	traces    map[*ir.Func]*Trace
	changedBy map[symbol.Name]Change
}

// A Change is a set of the ways in which a package-level variable may be changed.
type Change uint8

// The ways.
const (
	WhenCalled Change = 1 << iota // by a function that runs only if other wiring code calls it, or before main
	AnyTime                       // by a method, or by code that is not followed
	inTest
)

// NewTracer returns a Tracer of code.
func NewTracer(code Code) *Tracer {
	return &Tracer{code: code, traces: map[*ir.Func]*Trace{}, changedBy: map[symbol.Name]Change{}}
}

// Trace returns the trace of entry.
func (t *Tracer) Trace(entry *ir.Func) *Trace {
	if t.traces[entry] == nil {
		t.traces[entry] = t.run(entry, func(m *machine) value {
			if entry.IsMain() {
				m.initialize()
			}
			return m.enter(&closure{name: entry.Name, fn: entry, code: entry.Code}, nil)
		})
	}
	return t.traces[entry]
}

// Configure returns what a module may declare, whatever its fields hold. Its
// Configure method is given, and t is its type.
func (t *Tracer) Configure(method *ir.Func, typ typekey.Key) *Module {
	var module *Module
	trace := t.run(method, func(m *machine) value {
		module = m.configure(m.box(new(unknown), typ.Pointer()))
		return zero{}
	})
	if trace.CutShort {
		return &Module{Type: typ, Open: true}
	}
	return module
}

// TraceAll returns the traces of all entries, and of those spares that no other
// trace runs. They allow for each other's changes to package-level variables.
func (t *Tracer) TraceAll(entries, spares []*ir.Func) []*Trace {
	for {
		var traces []*Trace
		entered := map[*ir.Func]bool{}
		add := func(entry *ir.Func) {
			trace := t.Trace(entry)
			traces = append(traces, trace)
			if !entry.InTest() && !trace.CutShort {
				maps.Copy(entered, trace.entered)
			}
			for name := range trace.changes {
				t.changedBy[name] |= kindOf(entry)
			}
		}
		for _, entry := range entries {
			add(entry)
		}
		for _, spare := range spares {
			if !entered[spare] {
				add(spare)
			}
		}

		before := len(t.traces)
		maps.DeleteFunc(t.traces, func(entry *ir.Func, trace *Trace) bool {
			for name := range trace.reads {
				if !t.trusts(name, entry) {
					return true
				}
			}
			return false
		})
		if len(t.traces) == before {
			return traces
		}
	}
}

func kindOf(entry *ir.Func) Change {
	switch {
	case entry.InTest():
		return inTest
	case entry.Name.Receiver() != "":
		return AnyTime
	}
	return WhenCalled
}

// trusts reports whether a variable changes only as entry's own trace shows.
// That of main shows all the calls there are, from the first init on.
func (t *Tracer) trusts(name symbol.Name, entry *ir.Func) bool {
	change := t.changedBy[name] | t.code.Changes(name)
	if entry.IsMain() {
		change &^= WhenCalled
	}
	if !entry.InTest() {
		change &^= inTest
	}
	return change == 0
}

// Changes returns how the traced code, tests aside, changes package-level variables.
func (t *Tracer) Changes() map[symbol.Name]Change {
	changes := map[symbol.Name]Change{}
	for name, change := range t.changedBy {
		if change &^= inTest; change != 0 {
			changes[name] = change
		}
	}
	return changes
}
