// Package exec runs the statements and calls of package ir on the values of package domain.
//
// It follows a call wherever there is code for it, and a loop round by round for as long
// as that is decided and cheap. What is left, it hands to package solve. It knows nothing
// of the runtime or of any library: a [Model] says what their functions do.
//
// Where Go leaves the order of evaluation open, it is that of the gc compiler.
package exec

import (
	"github.com/vixvet/vixvet/internal/source/library"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/solve"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

type (
	value = domain.Value
	cell  = domain.Cell
)

// Code is the source that the interpreter follows.
type Code interface {
	solve.Code

	// Func returns the code with the given name, or nil if it is not followed.
	Func(symbol.Name) *ir.Func
	// MethodsCalled returns the wiring methods that have one of some names, of all types.
	MethodsCalled(names ...string) []*ir.Func
	// Shape returns the method set of t, if that is known.
	Shape(t typekey.Key) (typekey.Shape, bool)
	// Reads reports whether gameplay uses the package-level variable of a class.
	Reads(ir.Class) bool
	// Inits returns the wiring code that runs before main, imports first.
	Inits() []symbol.Name
	// Imports reports whether one package imports another, directly or not.
	Imports(from, to string) bool
}

// A Model knows better than to take some functions for unknown code.
type Model interface {
	// Apply does what c does and returns its result, or returns nil if it has no model of c.
	Apply(c *domain.Closure, args []value) value
	// Ending is told that the program has ended on some path.
	Ending()
	// Embedded returns the value of a variable of type embed.FS.
	Embedded(variable *ir.Func) value
}

// A Machine makes one trace.
type Machine struct {
	*solve.Solver
	Initializing *ir.Func // that runs before main, while it does

	code  Code
	model Model

	frame    *activation
	catchers int       // calls under way that would survive a panic
	exiting  cond.Cond // that runtime.Goexit is under way

	globals  map[symbol.Name]*cell
	literals []domain.Alternative // of an entry, which its callers may get hold of
}

// New returns a machine that is to run an entry, or a program if that is nil.
func New(entry *ir.Func, code Code, model Model) *Machine {
	m := &Machine{code: code, model: model, frame: new(activation), globals: map[symbol.Name]*cell{}}
	m.Solver = solve.New(trace.New(entry), code, m)
	if entry != nil {
		m.In, m.Node = entry, entry.Code()
	}
	m.offer()
	return m
}

// offer lets libraries call the wiring methods that they look for by reflection. The receiver may be
// a value that the library makes itself, as json.Unmarshal does for a nil pointer or a slice's elements.
func (m *Machine) offer() {
	for _, method := range m.code.MethodsCalled(library.Reflected...) {
		m.Retain(m.Function(method.Name, nil).With(m.Unknown(trace.Input, "a library passes it")), solve.Libraries, cond.True)
	}
}

// Finish runs the tasks that have had no turn. The function literals of an entry are among them.
func (m *Machine) Finish() {
	for more := true; more; {
		literals := m.literals
		m.literals = nil
		for _, literal := range literals {
			c := literal.Value.(*domain.Closure)
			if !m.Entered[c.Code] && !m.HasTask(func(t *solve.Task) bool { return t.Func.Code == c.Code }) {
				m.Retain(c, domain.Anyone, literal.When)
			}
		}
		m.RunRemaining()
		more = m.literals != nil
	}
}

// at notes that control has reached n, if that has a place.
func (m *Machine) at(n *ir.Node) {
	if n.Pos != (place.Pos{}) {
		m.In, m.Node = m.frame.fn, n
	}
}

// fill returns a type with the type arguments of the current function in it.
func (m *Machine) fill(k typekey.Key) typekey.Key { return k.Fill(m.frame.types) }

// Exit ends the program on the current path, at the game's own wish.
func (m *Machine) Exit() {
	m.End()
	m.model.Ending()
}

// Abort starts a panic of the game's own.
func (m *Machine) Abort() {
	m.Panic()
	m.model.Ending()
}
