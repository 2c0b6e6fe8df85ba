// Package model says what the functions of the runtime and of libraries do to the values
// of package domain, and so makes a [trace.Trace] of a program.
//
// Two tables decide which function has which effect: package runtimeapi's, whose effects
// runtime.go carries out, and package library's, whose effects library.go does.
//
// The runtime's objects are cells like any others, so they need no rules of their own for
// branches, loops and callbacks. A registry has a field for each service, a loop one for its
// current frame, a config one for its list of modules.
package model

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/exec"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/solve"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

type (
	value = domain.Value
	cell  = domain.Cell
)

// Code is the source that is followed.
type Code interface {
	exec.Code

	// System returns what is known of the system of type t, or nil.
	System(t typekey.Key) *traits.System
	// FuncKey returns the key by which a package-level function goes as a system.
	FuncKey(fn symbol.Name) typekey.Key
	// Declared returns the systems that a host adds, in its order.
	Declared() []*traits.System
	// Nilable reports whether the zero value of t is certainly nil.
	Nilable(t typekey.Key) bool
	// Underlying returns the underlying type of a service or a system, if that may be nil.
	Underlying(t typekey.Key) typekey.Key
}

// A tracer makes one trace.
type tracer struct {
	*exec.Machine
	code Code
	scope

	payloads     map[*trace.Item]value // the declaration of a module's system, or its function that registers services
	lookups      []*lookup
	running      []*cell     // the loops that are in a frame
	runner       *trace.Call // that runs the innermost of those
	booted       booted
	waiting      wait
	constructing []trace.System // those of such scenes whose constructors are under way
	endings      []ending
	closers      map[*cell]bool       // the loops that have had a system with a Close method
	hooks        map[symbol.Name]bool // has each method that frames call: true if its system's ShouldRun does wiring
	nested       map[[2]*cell]bool    // a system of the first loop runs the second
	middleware   []domain.Alternative // the functions given to frame.Wrap
	joined       bool                 // a system has joined a loop since those were called

	// What was done to objects that are not known, and so may have been done to any.
	strayClaims map[typekey.Key]*trace.Doubt
	strayUse    *trace.Doubt
}

// A scope says on whose behalf the runtime is calling the game's code. It does not extend to the tasks that have a turn meanwhile.
type scope struct {
	task     *solve.Task
	building *trace.Step // whose function given to frame.Make is running
	item     *trace.Item // whose function given to Builder.Services is, or whose system is being built
	older    int         // how many cells there were when that function began
}

func newTracer(code Code, entry *ir.Func) *tracer {
	m := &tracer{code: code, payloads: map[*trace.Item]value{}, strayClaims: map[typekey.Key]*trace.Doubt{}, closers: map[*cell]bool{}, nested: map[[2]*cell]bool{}, hooks: map[symbol.Name]bool{}}
	m.Machine = exec.New(entry, code, m)
	return m
}

// within runs f in a scope.
func (m *tracer) within(s scope, f func()) {
	outer := m.scope
	m.scope, m.task = s, m.Task
	f()
	m.scope = outer
}

// current returns the scope of the running code.
func (m *tracer) current() scope {
	if m.task != m.Task {
		return scope{}
	}
	return m.scope
}

// run returns the trace that f makes. If that takes too long, it says only that.
func run(code Code, entry *ir.Func, f func(*tracer)) (t *trace.Trace) {
	m := newTracer(code, entry)
	defer func() {
		if r := recover(); r == (solve.Overworked{}) {
			t = trace.New(entry)
			t.Losses, t.Coverage = []*trace.Doubt{m.Because(trace.Lost, "following the wiring takes too long from here on").Doubt()}, m.Coverage
		} else if r != nil {
			panic(r)
		}
	}()
	f(m)
	m.Finish()
	m.conclude()
	return m.Trace
}

// Program returns the trace of a whole program. main is nil if only its init functions wire.
func Program(code Code, main *ir.Func) *trace.Trace {
	return run(code, nil, func(m *tracer) {
		m.Initialize()
		if main != nil {
			m.Invoke(m.Function(main.Name, nil))
		}
	})
}

// Function returns the trace of one function, for callers that are not known. If
// hosted, an App among its parameters is taken to be one of a host without a predicate.
func Function(code Code, entry *ir.Func, hosted bool) *trace.Trace {
	return run(code, entry, func(m *tracer) {
		var apps []*cell
		args := domain.Map(entry.Code().Args[ir.Params].Args, func(param *ir.Node) value {
			if hosted && param.Type == appKey {
				apps = append(apps, m.givenApp(entry.Kind == ir.SetUp))
				return domain.Pointer{To: apps[len(apps)-1]}
			}
			return &domain.Unknown{Cause: m.Because(trace.Input, "it is a parameter"), Holder: domain.Anyone}
		})
		results, succeeded := m.RunAlone(&domain.Closure{Name: entry.Name, Func: entry, Code: entry.Code()}, args)
		m.Results = domain.Map(results, m.texts)
		if entry.Kind == ir.SetUp {
			for _, app := range apps {
				m.Under(succeeded, func() { m.assumeBoot(app, succeeded.Not()) })
			}
		}
		m.Escape(&domain.Tuple{Of: results}, domain.Anyone)
	})
}

// texts returns v as a string, or its elements if it is a list whose order is known.
func (m *tracer) texts(v value) []trace.Text {
	l, ok := v.(*domain.List)
	if !ok || !m.AllFixed(l.Items...) {
		return []trace.Text{domain.AsName(v)}
	}
	return domain.Map(l.Items, func(it domain.Item) trace.Text { return domain.AsName(m.Load(it.Cell)) })
}

// Apply does what a function of the runtime or of a library does. It returns nil if there is no model of c.
func (m *tracer) Apply(c *domain.Closure, args []value) value {
	if runtimeapi.InRuntime(c.Name.Package()) {
		return m.runtime(c, args)
	}
	if c.Name.Package() == "" && m.Whole() && m.Call != nil && m.Call.Node.Private {
		return m.anyMethod(c.Name.Last(), args)
	}
	return m.library(c, args)
}

// anyMethod calls a method of an interface value that is not known, such as the next scene. The method has a
// wiring type in its signature, so a program has the code of all that it may be. It returns nil if that will not do.
func (m *tracer) anyMethod(name string, args []value) value {
	methods := slices.DeleteFunc(m.code.MethodsCalled(name), func(fn *ir.Func) bool {
		return !fn.Code().Private || len(fn.Code().Args[ir.Params].Args) != len(args)
	})
	receiver, ok := args[0].(*domain.Unknown)
	if !ok || len(methods) == 0 || slices.ContainsFunc(methods, func(fn *ir.Func) bool { return fn.TypeParams != nil }) {
		return nil
	}
	var choice value
	for _, fn := range methods {
		var method value = m.Function(fn.Name, nil).With(receiver.Part(string(fn.Name)))
		if choice != nil {
			method = m.Either(m.Decide(m.Because(trace.Lost, "it depends on which "+name+" method this calls")), method, choice)
		}
		choice = method
	}
	return m.Invoke(choice, args[1:]...)
}
