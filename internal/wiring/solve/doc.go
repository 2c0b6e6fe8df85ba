// Package solve allows for code that may run any number of times, or that is not followed at all.
//
// # Escape
//
// What is handed to code that is not followed escapes to a holder: the game's own
// gameplay, one library, or anyone. When the holder next has a turn, each cell that it can
// reach and may write becomes unknown. Gameplay may write only the classes of variables that
// its effects show, and a library only what is exported, so a field that is set where its
// struct is made stays known. See escape.go.
//
// # The fixed point
//
// An open loop, a callback and a recursive call are one problem: code that may run again
// and again. [Solver.settle] runs such code, gathers what it writes with [domain.State.Widen],
// and runs it again until nothing new turns up. That is where every loop ends.
//
// A loop's rounds follow each other at once: see loop.go. A function that escapes becomes a
// task, which its holder may call at any time, in no order against the others. A task is run
// once, and again whenever it would find something new: see stale.go. Its writes
// are then undone and kept aside, as values that the cell may have once tasks have had a
// turn. Goroutines, the methods of systems and calls that recur without end are tasks too.
//
// # The budget
//
// Each loop and each function has an account of the steps that it has cost. One that has used up
// its share is no longer run round by round, or call by call. That costs the values that it
// computes, and nothing after it. See budget.go.
//
// # What it assumes
//
// The program has no data races, and uses neither unsafe nor go:linkname to reach wiring.
// Code that is not followed panics only where the game stands ready to recover. A library that is given an interface with methods
// uses those, and the ones that the standard library looks for, one at a time. Once frames run,
// gameplay calls its tasks only in a frame or when it is given wiring: see [Solver.MayCallTasks].
package solve
