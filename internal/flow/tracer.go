package flow

import (
	"maps"

	"github.com/vixvet/vixvet/internal/ir"
	"github.com/vixvet/vixvet/internal/typekey"
)

// Code is the source that a [Tracer] follows.
type Code interface {
	// Func returns the code with the given name, or nil if it is not followed.
	Func(ir.Name) *ir.Func
	// Changed reports whether code that is not traced here may change a package-level variable.
	Changed(ir.Name) bool
	// Filters reports whether a host that entry does not see start may have been given host.Only.
	Filters(entry *ir.Func) bool
}

// A Tracer makes traces, once for each function.
type Tracer struct {
	code      Code
	traces    map[*ir.Func]*Trace
	changedBy map[ir.Name]changers
}

// changers is a set of the kinds of entry that change a package-level variable.
type changers uint8

const (
	byMain changers = 1 << iota
	byTest
	byOther
)

// NewTracer returns a Tracer of code.
func NewTracer(code Code) *Tracer {
	return &Tracer{code: code, traces: map[*ir.Func]*Trace{}, changedBy: map[ir.Name]changers{}}
}

// Trace returns the trace of entry.
func (t *Tracer) Trace(entry *ir.Func) *Trace {
	if t.traces[entry] == nil {
		t.traces[entry] = t.run(entry, func(m *machine) value {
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

// TraceAll returns the traces of all entries, and of those methods that no other
// trace runs. They allow for each other's changes to package-level variables.
func (t *Tracer) TraceAll(entries, methods []*ir.Func) []*Trace {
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
		for _, method := range methods {
			if !entered[method] {
				add(method)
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

func kindOf(entry *ir.Func) changers {
	switch {
	case entry.IsMain():
		return byMain
	case entry.InTest():
		return byTest
	}
	return byOther
}

// trusts reports whether a variable still has its initial value when entry
// starts. What main changes it sees for itself, as it runs once.
func (t *Tracer) trusts(name ir.Name, entry *ir.Func) bool {
	by := t.changedBy[name]
	if entry.IsMain() {
		by &^= byMain
	}
	if !entry.InTest() {
		by &^= byTest
	}
	return by == 0 && !t.code.Changed(name)
}

// Changed returns the package-level variables that traced code changes, main and tests aside.
func (t *Tracer) Changed() []ir.Name {
	var names []ir.Name
	for name, by := range t.changedBy {
		if by&byOther != 0 {
			names = append(names, name)
		}
	}
	return names
}
