package interp

import (
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// The limits on how far values are followed. docs/analysis.md states them.
const (
	maxSteps     = 3_000_000 // for one entry
	maxDepth     = 5_000     // of calls, and of open decisions
	maxRecursion = 2         // calls of a running function that an open decision leads to
	maxLoopSteps = 500_000   // for one loop, whose further rounds are then taken as unknown
	maxIdleSteps = 20_000    // likewise, since it last called the runtime
	maxChoices   = 64        // values that one variable may have
)

// cutShort is the panic that ends a trace at a limit.
type cutShort struct{}

// A machine makes one trace.
type machine struct {
	*Tracer
	trace *Trace

	frame *activation
	call  *Call  // the innermost call under way
	guard *Guard // nil where control cannot be
	root  *Guard
	jumps []jump

	globals  map[symbol.Name]*cell
	active   map[*ir.Node][]*Guard // the calls under way of each function, by their guards
	closures []*closure
	undo     *[]func() // of the code that is being run aside

	touched []*cell // in the loops under way
	looping int

	later, unordered bool

	steps, progress, wirings, effects int
	cells, epoch, epochs, stamp       int
}

// An activation is one run of a function.
type activation struct {
	fn      *ir.Func
	literal bool // it runs a function literal of fn
	types   map[typekey.Key]typekey.Key
	vars    map[int]*cell
	start   *Guard
	depth   int
	returns []returned
	defers  []deferred
	over    bool

	returnsError, mayFail bool
	exits                 []*Guard
}

type returned struct {
	values []value
	failed bool
}

type deferred struct {
	when *Guard
	run  func()
}

func (m *machine) spend(steps int) {
	if m.steps += steps; m.steps > maxSteps {
		panic(cutShort{})
	}
}

// run makes the trace of what start does, on behalf of entry.
func (t *Tracer) run(entry *ir.Func, start func(*machine) value) (trace *Trace) {
	trace = &Trace{
		Entry:   entry,
		runs:    map[*ir.Node]*runs{},
		reached: map[*ir.Node]bool{},
		entered: map[*ir.Func]bool{},
		reads:   map[symbol.Name]bool{},
		changes: map[symbol.Name]bool{},
	}
	if entry.Opaque {
		trace.CutShort = true
		return trace
	}
	root := new(Guard)
	m := &machine{
		Tracer:  t,
		trace:   trace,
		frame:   new(activation),
		guard:   root,
		root:    root,
		globals: map[symbol.Name]*cell{},
		active:  map[*ir.Node][]*Guard{},
	}
	defer func() {
		for _, module := range trace.Modules {
			module.finish()
		}
		switch err := recover(); err {
		case nil:
		case cutShort{}:
			trace.CutShort = true
		default:
			panic(err)
		}
	}()

	for _, v := range spread(start(m)) {
		m.inspect(v)
		trace.Results = append(trace.Results, text(v))
	}

	// A function value that was returned or kept will be called by someone.
	for i := 0; i < len(m.closures); i++ {
		if c := m.closures[i]; !c.called {
			m.guard = c.made
			m.callLater(c, false)
		}
	}
	return trace
}

func (m *machine) event(arg int) Event {
	m.progress++
	m.effects++
	return Event{Call: m.call, When: m.guard, Arg: arg, Later: m.later}
}

func (m *machine) fill(k typekey.Key) typekey.Key { return k.Fill(m.frame.types) }
