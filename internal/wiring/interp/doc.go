// Package interp runs a game's wiring code on paper, to see what it does with
// the runtime: which systems go to which frame, which services to which
// registry, which modules to which composition. The result is a [Trace].
//
// # The domain
//
// One run stands for all runs of the program. Each thing that source leaves open
// is a decision: a boolean variable of package cond. The path condition says, in
// terms of decisions, when control is where the interpreter is. Both arms of an
// open branch are run, each under its own path condition.
//
// A value is a constant, a pointer, a struct, a list, a function, one of the
// runtime's objects, an unknown, or a choice of these under conditions that exclude
// each other. An unknown has an identity, so two tests of it agree. A cell is a
// variable. It logs each write with its path condition, so no state is copied at
// a branch.
//
// Every real run gives each decision some value, but not every assignment of
// values is a real run. So "whenever this call runs, the service is absent" is
// true if the path condition implies it, while "it may be absent" is only a
// [Doubt]. A doubt names the place where the knowledge was lost, and is the one
// way in which a trace says that something is not certain.
//
// # Code that is not followed
//
// What is handed to such code escapes to a holder: the game's own gameplay, one
// library, or anyone. When the holder next runs, each cell that it can reach and
// may write becomes unknown. Gameplay may write only the classes of variables
// that package lower saw it write, and a library only what is exported, so a
// field that is set where its struct is made stays known.
//
// A function that escapes becomes a task, which its holder may call at any time,
// in no order against the others. A task is run once, and again whenever a cell
// that it read gets a value that it has not seen. Its writes are then undone and
// kept aside, as values that the cell may have once tasks have had a turn.
// Goroutines, the methods of systems and calls that recur without end are tasks too.
// Cells that tasks write all or none of form a cohort, and share one decision.
//
// # Why it ends
//
// Values that stand for the same thing have the same signature: an object made in
// a task or an open loop is known by its content. A cell gathers only so many
// signatures before it becomes unknown, and a task or a loop is run again only for
// a new one. A long or nested loop that does no wiring is run coarsely; see widen.go.
// Each limit in machine.go costs the value at hand and nothing after it, but for the
// last, on the work of a whole trace.
//
// # What it assumes
//
// The program has no data races, and uses neither unsafe nor go:linkname to reach
// wiring. Code that is not followed does not panic, and a library does not call
// back while one of its callbacks is running. A package-level error whose name
// says so, such as ErrTaken, is not nil.
//
// An operation on a value that is not known, such as a division, does not panic, and
// code that is not followed writes nothing beyond the length of a slice. Where Go
// leaves the order of evaluation open, it is that of the gc compiler.
package interp
