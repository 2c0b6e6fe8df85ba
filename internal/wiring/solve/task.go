package solve

import (
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// The limits on the tasks that have the same code. docs/analysis.md states them.
const (
	exactTasks = 8     // before the numbers that they are made from become unknown
	maxTasks   = 2_048 // in all
)

// A Task is a function that a holder may call at any time.
type Task struct {
	Func *domain.Closure
	Once bool // it is called once at most, as a goroutine's function is
	Born int  // when it was handed over

	group value // that waits for it

	holders []domain.Holder
	when    cond.Cond   // that it has been handed over
	from    *trace.Call // that handed it over, if it runs as part of that
	path    uint64      // where it was handed over
	parent  *run        // in which that was
	method  bool        // its holder has the receiver, and may or may not look for the method

	id   uint64
	runs int
	run  *run      // while it is running
	ran  cond.Cond // that one of its runs so far is the one

	// What it has yet to see.
	reads   []*reading
	read    map[*cell]*reading
	turns   cond.Cond   // the paths on which it has run
	untaken []cond.Cond // the conditions of its branches that those all rule out
	remixes int         // how often it has run for a new mix of values that it had seen

	calls []domain.Holder // the libraries that have a turn whenever it does

	succeeded    cond.Cond // that one of its runs so far has returned no error
	always       []*cell   // that each run writes, unless it fails
	after        []*cell   // that tasks have written by the time it is called, as each that hands it over does so
	changesScene bool
	stale        bool // it must run again, whatever it would see

	// Repeating is what it has added to frames that are older than its runs.
	Repeating []*trace.Step
}

// A run is one run of a task.
type run struct {
	domain.Run
	task   *Task
	outer  *run
	start  cond.Cond
	turn   int // when it began
	frames int // how many there were then
	born   []birth
	done   int                   // see [Solver.Done]
	found  map[*cohort]cond.Cond // that each was written before then
}

// A birth is a run's handing over of a function.
type birth struct {
	task    *Task
	fn      *domain.Closure // which has the task's signature
	when    cond.Cond
	first   bool
	relayed bool // it is that of a run within this one
}

// comesAfter notes that t is handed over once more, where only some cells have been written.
func (t *Task) comesAfter(written []*cell) {
	n := len(t.after)
	t.after = slices.DeleteFunc(t.after, func(c *cell) bool { return !slices.Contains(written, c) })
	t.stale = t.stale || len(t.after) < n
}

func (t *Task) heldBy(h domain.Holder) bool { return slices.Contains(t.holders, h) }

func (t *Task) heldByLibrary() bool { return slices.ContainsFunc(t.holders, domain.Holder.IsLibrary) }

// Goroutines returns how many goroutines t stands for: none, one, or 2 for any more.
func (t *Task) Goroutines() int {
	switch {
	case t == nil || !t.heldBy(Goroutine):
		return 0
	case t.Once && (t.parent == nil || t.parent.task.Once):
		return 1
	}
	return 2
}

// IsPartOfCall reports whether t stands for a call that is made at once, and not for a callback.
func (t *Task) IsPartOfCall() bool { return t.heldBy(recursion) }

// IsGameplay reports whether the game's other code holds t, or t is a system's Close. It may then be called during a frame.
func (t *Task) IsGameplay() bool {
	return t != nil && (t.heldBy(domain.Gameplay) || t.heldBy(Unloading))
}

// IsMadeIn reports whether one of a loop's systems has handed t over, as to a library that calls it at once.
func (t *Task) IsMadeIn(loop *cell) bool {
	return t != nil && t.parent != nil && t.parent.task.Func.Loop == loop
}

// IsEngineMethod reports whether t is a method that runs within another task, or within a frame which another method of its type
// runs for a caller that has only an interface. Its holder is then taken to be an engine, which calls an Update and a Draw one after the other.
func (t *Task) IsEngineMethod(frame *trace.Call) bool {
	driven := func(c *trace.Call) bool {
		return c.In.Name.Receiver() == t.Func.Name.Receiver() && c.Parent != nil && c.Parent.Node.Op == ir.Call && c.Parent.Node.Args[0].Op == ir.Method
	}
	return t.method && (t.run.outer != nil || slices.ContainsFunc(frame.Stack(), driven))
}

// MayRepeatOn reports whether t may add again and again to the frame with the given number.
func (t *Task) MayRepeatOn(frame int) bool {
	if t == nil {
		return false
	}
	r := t.run
	if t.Once {
		r = t.repeater()
	}
	return r != nil && frame < r.frames
}

// repeater returns the run, of a task that repeats, which has led to t being handed over, or nil.
// A goroutine that a system starts runs once only as far as that run's own objects go.
func (t *Task) repeater() *run {
	r := t.parent
	for r != nil && r.task.Once {
		r = r.task.parent
	}
	return r
}

func (s *Solver) running() *run {
	if s.Task == nil {
		return nil
	}
	return s.Task.run
}

// Retain makes a task of c, for a holder that has it where when holds.
func (s *Solver) Retain(c *domain.Closure, h domain.Holder, when cond.Cond) *Task {
	t := &Task{Func: c, Born: s.Time, Once: h == Goroutine || h == Closing, holders: []domain.Holder{h}, when: when, path: s.Now(0).Path, parent: s.running()}
	if h == Goroutine || h == recursion || c.Code == nil {
		t.from = s.Call
	}
	if c.Code == nil && t.from == nil && s.In != nil { // a function of the runtime needs a place
		t.from = &trace.Call{In: s.In, Node: s.Node}
	}
	s.pending = append(s.pending, t)
	return t
}

// admit turns the pending tasks into tasks, of which there is one for each signature.
func (s *Solver) admit() {
	for len(s.pending) > 0 {
		t := s.pending[0]
		s.pending = s.pending[1:]
		h, siblings := t.holders[0], &s.accountOf(t.Func.Code).tasks
		if t.parent != nil && *siblings >= exactTasks {
			t.Func = s.WithoutNumbers(t.Func, t.parent.Older)
		}
		t.id = s.Sign(t.Func)
		if h == Goroutine {
			t.id = domain.Mix(t.id, t.path) // two go statements start two goroutines
		}
		same := s.byID[t.id]
		switch {
		case same != nil:
			handedTwice := t.parent == same.parent && s.And(same.when, t.when) != cond.False
			if same.Once && (!t.Once || handedTwice) {
				same.Once, same.stale = false, true
			}
			same.when = s.Or(same.when, t.when)
			if !same.heldBy(h) {
				same.holders = append(same.holders, h)
			}
		case *siblings >= maxTasks && t.Func.Code != nil:
			s.Blind(s.Because(trace.Lost, fmt.Sprint("this makes more than ", maxTasks, " different callbacks")))
			continue
		default:
			*siblings++
			s.byID[t.id], s.tasks, same = t, append(s.tasks, t), t
		}
		if t.parent != nil && !t.parent.Finished {
			t.parent.born = append(t.parent.born, birth{task: same, fn: t.Func, when: t.when, first: same == t})
		} else {
			same.comesAfter(nil)
		}
	}
}

// HasTask reports whether there is a task of which is holds.
func (s *Solver) HasTask(is func(*Task) bool) bool {
	s.admit()
	return slices.ContainsFunc(s.tasks, is)
}

// runIfNew runs t if it may, and would see something that it has not. It reports whether it did.
func (s *Solver) runIfNew(t *Task) bool {
	isNew := s.mayRun(t) && (t.runs == 0 || s.isStale(t))
	if isNew {
		s.runTask(t)
	}
	return isNew
}

// runTask runs t, undoes its writes and keeps them aside.
func (s *Solver) runTask(t *Task) {
	t.runs++
	if t.runs > maxRounds {
		s.Blind(trace.Cause{Kind: trace.Lost, In: t.Func.Func, Node: t.Func.Code, Reason: fmt.Sprint("what this callback sees still changes after ", maxRounds, " calls")})
		return
	}
	called := s.Maybe()
	if t.Once { // its runs exclude each other
		called, t.ran = s.And(called, t.ran.Not()), s.Or(t.ran, called)
	}
	r := &run{Run: domain.Run{Older: s.Cells}, task: t, outer: s.running(), start: s.And(s.And(s.PC, t.when), called), frames: len(s.Frames), found: map[*cohort]cond.Cond{}}
	if t.heldBy(Goroutine) {
		r.Passing = map[*cell][]domain.Alternative{}
	}
	mark, generation := len(s.Journal), s.Generation
	s.Apart(r.start, func() {
		s.Task, s.Run, s.Call, s.Generation, t.run, t.stale = t, &r.Run, t.from, generation, r, false
		for _, h := range t.holders {
			s.Tick(h)
		}
		if !t.Once {
			s.Generation = new(domain.Generation)
			defer func(own *domain.Generation) { own.Over = true }(s.Generation)
			s.Tick(domain.Gameplay)
		}
		s.Interfered, s.framed, r.turn = s.Clock, s.Clock, s.Clock

		results, ok := s.interpreter.RunAlone(t.Func, s.argumentsOf(t))
		succeeded := s.And(s.PC, ok)
		s.Escape(&domain.Tuple{Of: results}, domain.Gameplay)
		s.PC = r.start
		if s.framesRun || !t.Once {
			s.releaseOwned()
		}
		if r.done != s.progress() {
			t.group = nil // it goes on after that
		}
		s.publish(r, s.Written(mark, r.Older), succeeded)
	})
	t.turns = s.Or(t.turns, s.And(s.PC, t.when))
	t.untaken = slices.DeleteFunc(append(t.untaken, r.Untaken...), func(c cond.Cond) bool { return s.And(t.turns, c) != cond.False })
	t.run, r.Finished, s.Journal = nil, true, s.Journal[:mark]
}

// argumentsOf returns what a holder passes to a task.
func (s *Solver) argumentsOf(t *Task) (args []value) {
	n := 4 // enough for any function of the runtime
	if t.Func.Code != nil {
		n = len(t.Func.Code.Args[ir.Params].Args) - len(t.Func.Bound)
		s.In, s.Node = t.Func.Func, t.Func.Code
	}
	for range n {
		u := s.Unknown(trace.Input, "it is an argument that "+string(t.holders[0])+" passes to this function")
		if h := t.holders[0]; h != recursion && h != Goroutine {
			u.Holder = h
		}
		args = append(args, u)
	}
	return args
}
