package solve

import (
	"fmt"

	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

type (
	value = domain.Value
	cell  = domain.Cell
)

// Code is what the solver needs to know of the source.
type Code interface {
	// Methods returns the followed methods of the named type t or *t.
	Methods(t typekey.Key) []*ir.Func
	// IsGame reports whether a package's gameplay is summed up, rather than a library that is not read at all.
	IsGame(path string) bool
	// Writes reports whether gameplay may write variables of a class.
	Writes(ir.Class) bool
	// Calls reports whether gameplay may call a method of this name through an interface.
	Calls(method string) bool
}

// An Interpreter runs code for the solver.
type Interpreter interface {
	// MethodOf returns the method with the given name of what b holds.
	MethodOf(b *domain.Box, name string) *domain.Closure
	// RunAlone calls f as the first function of a stack. It returns the results, and the condition that they have no error.
	RunAlone(f *domain.Closure, args []value) ([]value, cond.Cond)
}

// A Solver knows who holds what, and what may yet run.
type Solver struct {
	*domain.State
	Context

	Time   int // counts events and calls, to put them in order
	Events int // counts the calls of the runtime that change the wiring

	code        Code
	interpreter Interpreter

	// Escape.
	ran        map[domain.Holder]int // when each last had a turn
	held       []*cell               // that have got a new holder, in order
	strayed    map[ir.Class]stray
	callsBack  map[domain.Holder]bool
	owned      []domain.Alternative // systems and services, which gameplay gets once frames run
	private    []domain.Alternative // functions that gameplay holds, and only wiring can call
	uncalled   map[string][]func()  // for each method that gameplay holds and does not call, what makes a task of it
	dispatched map[string]bool      // see [Solver.Dispatch]
	Watch      func(*cell)          // if not nil, it is told of each variable that is read

	// Tasks.
	tasks, pending []*Task // the signatures of the pending are yet to be taken, since what they capture may not be finished
	byID           map[uint64]*Task
	cohorts        map[*cell]*cohort
	expected       map[starter]int // see [Solver.Expect]
	Interfered     int             // when tasks last had a turn
	replaced       int             // when one last had that changes a scene, and is not gameplay's
	gains          int             // counts additions to the values that tasks may write
	framesRun      bool            // in the turn under way

	budget
}

// A Context says how control has got to where it is. It is saved and restored as a whole around a task.
type Context struct {
	Call      *trace.Call
	Path      uint64 // a hash of the calls under way, and of the rounds of their loops
	Unordered bool   // a loop is under way whose rounds may come in any order

	Task   *Task                 // that is running, or nil
	open   int                   // open loops under way
	framed int                   // when a frame last ran, or the task began
	active map[*ir.Node][]uint64 // the signatures of the arguments of each function's calls under way
}

// New returns a solver, which makes the trace t.
func New(t *trace.Trace, code Code, interpreter Interpreter) *Solver {
	s := &Solver{
		Context:     Context{active: map[*ir.Node][]uint64{}},
		code:        code,
		interpreter: interpreter,
		ran:         map[domain.Holder]int{domain.Gameplay: 1}, // its init functions
		strayed:     map[ir.Class]stray{},
		callsBack:   map[domain.Holder]bool{},
		uncalled:    map[string][]func(){},
		dispatched:  map[string]bool{},
		byID:        map[uint64]*Task{},
		cohorts:     map[*cell]*cohort{},
		expected:    map[starter]int{},
		budget:      budget{allowed: baseWork, accounts: map[*ir.Node]*account{}, calls: map[uint64]int{}, Handed: map[*ir.Node]bool{}},
	}
	s.State = domain.NewState(t, s)
	return s
}

// Apart runs f in a context of its own, on the path pc, and then goes on from where it was.
func (s *Solver) Apart(pc cond.Cond, f func()) {
	control, context := s.Control, s.Context
	s.PC, s.Run, s.Generation = pc, nil, nil
	s.Context = Context{active: map[*ir.Node][]uint64{}, framed: context.framed}
	f()
	s.Control, s.Context = control, context
}

// Repeating reports whether the current code may run any number of times.
func (s *Solver) Repeating() bool { return s.Task != nil || s.open > 0 }

// Round runs one round of a loop, which its events can be told by.
func (s *Solver) Round(i int, f func()) {
	path := s.Path
	if i > 0 {
		s.Path = domain.Mix(path, uint64(i))
	}
	f()
	s.Path = path
}

// Now returns the current call as an event about one of its arguments.
func (s *Solver) Now(arg int) trace.Event {
	e := trace.Event{Call: s.Call, When: s.PC, Arg: arg, Path: s.Path, Time: s.Time, Ended: s.Ended, Start: cond.True}
	if s.Task != nil {
		e.Path, e.Start = domain.Mix(s.Path, s.Task.id), s.Task.run.start
	}
	return e
}

// Lose notes that wiring may have run unseen.
func (s *Solver) Lose(why trace.Cause) *trace.Doubt {
	s.Losses = append(s.Losses, why.Doubt())
	return s.Losses[len(s.Losses)-1]
}

// Blind notes that wiring may have run unseen, and done anything to anything.
func (s *Solver) Blind(why trace.Cause) { s.Blinded = s.Lose(why) }

// maxRounds bounds the runs of one loop or task. Widening settles them long before, unless each makes new variables to write.
const maxRounds = 64

// settle runs round, which may be a loop's or that of all tasks, until it reports that nothing new has turned up.
func (s *Solver) settle(round func(i int) (more bool)) {
	for i := 0; s.Live() && round(i); i++ {
		s.CheckWork()
		if i == maxRounds {
			s.Blind(s.Because(trace.Lost, fmt.Sprint("what this does still changes after ", maxRounds, " rounds")))
			return
		}
	}
}

// An output is a value that a round or a run has left in a cell that is older than it.
type output struct {
	cell   *cell
	values []domain.Alternative
}

// keep widens, for a writer, the set of each output's cell. It reports whether any is the larger for it.
// The objects that the values lead to, and those that the survivors do, outlive their generation where when holds.
func (s *Solver) keep(writer any, outputs []output, survivors []domain.Alternative, older int, when cond.Cond, setOf func(*cell) *domain.Set) (gained []*cell) {
	for _, o := range outputs {
		survivors = append(survivors, o.values...)
	}
	s.Outlive(older, when, survivors)
	for _, o := range outputs {
		if s.Widen(setOf(o.cell), writer, domain.Map(o.values, func(alt domain.Alternative) value { return alt.Value })...) {
			gained = append(gained, o.cell)
		}
	}
	return gained
}
