package solve

import (
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// This file says when which tasks have a turn.

// MayCallTasks reports whether gameplay that is given v is taken to call its tasks at once, and not in the next frame.
// Once frames run, it holds every system and every button, and to let those act at each of its calls would leave no scene certain.
func (s *Solver) MayCallTasks(v value) bool {
	s.admit()
	return s.tasks != nil && (s.framed == 0 || s.IsWiring(v))
}

// CatchUp gives gameplay's tasks the turn that its last call has not. It is for when their absence would be a mistake.
func (s *Solver) CatchUp() {
	if s.ran[domain.Gameplay] > s.Interfered {
		s.GiveTurn(domain.Gameplay)
	}
}

// RunFrame gives the systems a turn, and so all of gameplay and the libraries that it may call.
func (s *Solver) RunFrame() {
	s.framesRun = true
	s.releaseOwned()
	s.yield(func(t *Task) bool { return t.heldBy(domain.Gameplay) || t.heldBy(Goroutine) || t.heldByLibrary() })
	s.Tick(domain.Gameplay)
	s.framed = s.Clock
}

// CloseSystems runs the Close methods of systems that wire, and allows for the others, which are gameplay, though no frame may have run.
func (s *Solver) CloseSystems() {
	s.releaseOwned()
	s.GiveTurn(Unloading)
	if s.MayCallTasks(domain.Nil) {
		s.GiveTurn(domain.Gameplay)
	}
	s.Tick(domain.Gameplay)
}

// Framed returns when a frame last ran, or the running task began.
func (s *Solver) Framed() int { return s.framed }

// GiveTurn lets a holder call what it holds. Goroutines catch up, and the callbacks of all libraries do with gameplay or any one of them.
func (s *Solver) GiveTurn(h domain.Holder) {
	if h == domain.Anyone {
		for _, f := range s.private {
			s.Retain(f.Value.(*domain.Closure), h, f.When)
		}
		s.private = nil
	}
	s.admit()
	s.Tick(h)
	framesRun := s.framesRun
	s.framesRun = false
	s.yield(func(t *Task) bool {
		return t.heldBy(h) || t.heldBy(Goroutine) || (h.IsLibrary() || h == domain.Gameplay) && t.heldByLibrary() ||
			h == domain.Anyone && !t.heldBy(recursion) || s.callsBack[h] && t.heldBy(domain.Gameplay)
	})
	if h.IsLibrary() || s.callsBack[h] || s.callsBack[Goroutine] { // a library may hold what gameplay has lent it
		s.Tick(domain.Gameplay)
	}
	// An engine may have run frames. But what a callback calls runs none of its own.
	if s.framesRun && (s.Task == nil || s.Task.Once) {
		s.framed = s.Clock
	}
	s.framesRun = s.framesRun || framesRun
}

// yield runs the chosen tasks until none has anything new to see. Those that have
// never run go first, so that the others see all that they write.
func (s *Solver) yield(chosen func(*Task) bool) {
	some := false
	s.settle(func(int) (more bool) {
		s.admit()
		for i := 0; i < len(s.tasks); i++ {
			if t := s.tasks[i]; chosen(t) && s.mayRun(t) {
				some = true
				more = t.runs == 0 && s.runIfNew(t) || more
				s.admit()
			}
		}
		for _, t := range slices.Clone(s.tasks) {
			more = t.runs > 0 && chosen(t) && s.runIfNew(t) || more
		}
		return more
	})
	if some {
		s.Clock++
		s.Interfered = s.Clock
	}
	for _, t := range s.tasks {
		if !chosen(t) || !s.mayRun(t) {
			continue
		}
		for _, h := range t.calls {
			s.Tick(h)
		}
		if t.changesScene && !t.IsGameplay() {
			s.replaced = s.Clock
		}
	}
}

func (s *Solver) mayRun(t *Task) bool {
	s.Steps++
	for r := s.running(); r != nil; r = r.outer {
		// A library calls the methods of one value one at a time, as an engine does Update and Draw.
		if t == r.task || t.method && r.task.method && t.heldByLibrary() && t.holders[0] == r.task.holders[0] && t.Func.Name.Receiver() == r.task.Func.Name.Receiver() {
			return false
		}
	}
	return t.run == nil && t.runs <= maxRounds && s.May(t.when)
}

// RunRemaining gives a turn, as the program ends, to goroutines and to the tasks that have had none.
func (s *Solver) RunRemaining() {
	if !s.Live() {
		s.PC = s.LastLive
	}
	end := s.PC
	for more := true; more; {
		s.releaseOwned()
		s.admit()
		early := map[*Task]bool{}
		for _, t := range s.tasks {
			early[t] = t.runs > 0
		}
		s.yield(func(t *Task) bool { return !early[t] || t.heldBy(Goroutine) })
		more = false
		for _, t := range s.tasks {
			if t.runs == 0 { // it was handed over on a path that ends before
				s.PC, more = t.when, true
				s.runTask(t)
			}
		}
		s.PC, more = end, more || len(s.owned)+len(s.pending) > 0
	}
}

// progress returns a number that grows with each call, event and write.
func (s *Solver) progress() int { return s.Time + len(s.Journal) }

// Expect notes that a group waits for n more of the goroutines that the running code starts.
func (s *Solver) Expect(group value, n int) { s.expected[starter{group, s.running()}] += n }

// A starter is a run, or set-up, that starts goroutines for a group.
type starter struct {
	group value
	run   *run
}

// Done notes that a group waits for the running goroutine, if its starter has counted it in, and this is the last that it does.
func (s *Solver) Done(group value) {
	t := s.Task
	if t == nil || !t.Once || t.run.done != 0 {
		return
	}
	if by := (starter{group, t.parent}); t.runs == 1 && s.expected[by] > 0 {
		s.expected[by]--
		t.group = group
	}
	t.run.done = s.progress()
}

// Wait lets the goroutines of a group finish, so they see nothing that comes later. Where succeeded holds, what they always write is then written.
func (s *Solver) Wait(group value, succeeded cond.Cond) {
	s.GiveTurn(domain.Gameplay) // the group may wait for any code
	for _, t := range slices.Clone(s.tasks) {
		if t.group != group || !t.Once || t.run != nil {
			continue
		}
		s.Under(s.And(t.when, succeeded), func() {
			for _, c := range t.always {
				s.Undo(c)
				if c.Others.Writer == t && s.cohortOf(c) != nil {
					s.Store(c, s.Fresh(c.Others, s.Because(trace.Input, "it comes from a goroutine")))
				}
			}
		})
		t.when = s.And(t.when, s.PC.Not())
	}
}
