package domain

import (
	"hash/maphash"
	"strings"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// The limits on values. Past one, the value at hand becomes unknown. docs/analysis.md states them.
const (
	MaxChoices  = 4_096   // values that one variable may have, as when it holds any of a table's scenes
	maxNumbers  = 32      // numbers and unknowns among them, which arithmetic would multiply
	maxTexts    = 1_024   // strings among them
	maxLists    = 8       // lists among them, before they are merged into one
	maxLoose    = 64      // elements of gameplay among which an unknown index or key chooses
	maxItems    = 10_000  // of a list
	MaxElements = 256     // of an array or a made slice, if they are to be told apart
	maxText     = 1 << 16 // bytes of a string
)

// A State is the memory of one trace, and the point that control has reached.
type State struct {
	*trace.Trace
	Control
	World World

	Steps   int     // the work so far
	Clock   int     // counts the turns that other code has had
	Cells   int     // how many have been made
	Journal []*Cell // that were written, in order

	Initializers int // of package-level variables, under way

	cursor cond.Var // new decisions go above it, which keeps the diagrams of ordinary code linear
	seed   maphash.Seed
	twins  map[string]*Unknown
}

// A Control says where the interpreter is. It is saved and restored as a whole around a task.
type Control struct {
	PC   cond.Cond // the path condition
	In   *ir.Func  // with Node, the last place in wiring code that control has passed
	Node *ir.Node

	Ended    cond.Cond // that the program is over, or that a panic or Goexit is under way
	Panicked cond.Cond
	LastLive cond.Cond // the path condition where the program last ended

	Run        *Run        // nil outside a task
	Generation *Generation // nil in code that runs only once
}

// A Run is one run of a task. Once it has finished, what it wrote to older cells is undone.
type Run struct {
	Older    int // how many cells there were when it began
	Finished bool
	Untaken  []cond.Cond // the conditions of the branches that its path has ruled out

	// Passing has every constant that a goroutine has written, since others may look before it writes the next. It is nil for other tasks.
	Passing map[*Cell][]Alternative
}

// A World is the rest of the program: the code that is not followed, and the tasks.
type World interface {
	// Refresh allows for what they may have written to c.
	Refresh(c *Cell)
	// Exposed reports whether code that is not followed has run since it got c.
	Exposed(c *Cell) bool
	// Observe is told of each cell that is read.
	Observe(c *Cell)
	// Escape hands v to a holder.
	Escape(v Value, h Holder)
	// Stray allows for a write to c being one to others too, as an unknown pointer may lead to either.
	Stray(c *Cell)
	// Tick notes that a holder has run.
	Tick(h Holder)
	// IsWiring reports whether v may lead to wiring code, or to the runtime's objects.
	IsWiring(v Value) bool
}

// A Holder is code that is not followed, and that may keep what it is given.
// Apart from these, each library's package is one.
type Holder string

// The holders.
const (
	Gameplay Holder = "the game's other code"
	Anyone   Holder = "code that is not followed" // it may even wire
	Builtins Holder = "a built-in function"       // an operation that is not worked out
)

// IsLibrary reports whether h is one. The name of any other holder has a space in it, which no import path does.
func (h Holder) IsLibrary() bool { return !strings.Contains(string(h), " ") }

// NewState returns the state in which a trace begins.
func NewState(t *trace.Trace, w World) *State {
	return &State{Trace: t, World: w, Control: Control{PC: cond.True, LastLive: cond.True}, Clock: 1, seed: maphash.MakeSeed(), twins: map[string]*Unknown{}}
}

// And returns the conjunction of two conditions.
func (s *State) And(a, b cond.Cond) cond.Cond { return s.charged(s.Space.And(a, b)) }

// Or returns their disjunction.
func (s *State) Or(a, b cond.Cond) cond.Cond { return s.charged(s.Space.Or(a, b)) }

// Given returns a simpler condition that equals c where known holds.
func (s *State) Given(c, known cond.Cond) cond.Cond { return s.charged(s.Space.Given(c, known)) }

// charged counts the operation that gave c, so that tangled conditions use up the budget too.
func (s *State) charged(c cond.Cond) cond.Cond {
	s.Steps += s.Cost() / 16
	return c
}

// May reports whether c can hold where control is.
func (s *State) May(c cond.Cond) bool { return s.And(s.PC, c) != cond.False }

// Live reports whether control can be here at all.
func (s *State) Live() bool { return s.PC != cond.False }

// Because returns a cause that stands where the interpreter is.
func (s *State) Because(kind trace.CauseKind, reason string) trace.Cause {
	return trace.Cause{Kind: kind, In: s.In, Node: s.Node, Reason: reason}
}

// Decide returns a new decision. One about an input is blamed on the test, not on where the input came from.
func (s *State) Decide(why trace.Cause) (c cond.Cond) {
	if why.Kind <= trace.Refusal && why.At == nil {
		why = s.Because(why.Kind, "it depends on this condition")
	}
	s.cursor, c = s.Decisions.Decide(why, s.cursor)
	return c
}

// Maybe returns a new decision that may really go either way.
func (s *State) Maybe() cond.Cond { return s.Decide(trace.Cause{}) }

// Under runs f if c holds, and goes on whether or not it does.
func (s *State) Under(c cond.Cond, f func()) { s.Branch(c, f, func() {}) }

// Branch runs then where c holds, and otherwise elsewhere.
func (s *State) Branch(c cond.Cond, then, otherwise func()) {
	start := s.PC
	yes, no := s.And(start, c), s.And(start, c.Not())
	switch {
	case start == cond.False:
	case no == cond.False:
		s.passBy(c.Not())
		then()
	case yes == cond.False:
		s.passBy(c)
		otherwise()
	default:
		yesEnd, noEnd := s.arm(yes, c, then), s.arm(no, c, otherwise)
		s.PC = start
		if yesEnd != yes || noEnd != no { // most arms run to their end, which spares the disjunction
			s.PC = s.Or(yesEnd, noEnd)
		}
	}
}

// passBy notes a branch that is not taken, as a task may take it when it has a turn on another path.
func (s *State) passBy(c cond.Cond) {
	if s.Run != nil && c != cond.False {
		s.Run.Untaken = append(s.Run.Untaken, c)
	}
}

// arm runs f under the path condition pc, to which test has led, and returns that at its end.
func (s *State) arm(pc, test cond.Cond, f func()) cond.Cond {
	cursor := s.cursor
	s.PC, s.cursor = pc, s.Top(test)
	f()
	s.cursor = s.Higher(cursor, s.cursor)
	return s.PC
}

// End ends the program on the current path.
func (s *State) End() {
	if s.Live() {
		s.Ended, s.LastLive, s.PC = s.Or(s.Ended, s.PC), s.PC, cond.False
	}
}

// Panic starts a panic on the current path. Unless something recovers, it counts as the end.
func (s *State) Panic() {
	s.Panicked = s.Or(s.Panicked, s.PC)
	s.End()
}

// Resume lets the paths go on that have ended where c holds.
func (s *State) Resume(c cond.Cond) { s.PC, s.Ended = s.Or(s.PC, c), s.And(s.Ended, c.Not()) }

// Mix combines two hashes.
func Mix(a, b uint64) uint64 { return (a^b)*0x9e3779b97f4a7c15 + a>>29 + 1 }

// Hash returns the hash of a string or a pointer.
func Hash[T comparable](s *State, v T) uint64 { return maphash.Comparable(s.seed, v) }

// Map returns f of each element.
func Map[T, U any](from []T, f func(T) U) []U {
	to := make([]U, len(from))
	for i, v := range from {
		to[i] = f(v)
	}
	return to
}
