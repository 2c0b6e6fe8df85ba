package rule

import (
	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

// An Outcome is what an analyzer tells the vixvet command beside its diagnostics.
// The command sees every package, so it can put a finding on the line to change,
// and hold the programs of a module against each other.
type Outcome struct {
	Notes   []Note
	Program *Program // nil unless the package is one
}

// A Note is a finding that the command is to treat in a way of its own.
type Note struct {
	analysis.Diagnostic
	Diagnosed bool // it was reported as a diagnostic too
	Placed    *Placed
}

// A Program is what the command needs to know of a program as a whole.
type Program struct {
	Frames, Undecided int
	Doubtful          bool // something is undecided, if only outside its frames

	Main          bool // otherwise it is a program only if nothing imports it
	Boots         bool // it has a frame that gets the declared systems
	LinksDeclared bool // it asks for them in some way

	Content []*program.Content // its calls of content.Load

	Seen   []string      // the keys of the problems that it has, or may have, and leaves to other packages
	Spared []place.Place // where it has no view of a finding that takes all programs
}

// A Placed says where the command is to put a finding, and when.
type Placed struct {
	// Where the line to change is, if that is elsewhere.
	At      place.Place
	Message string

	// A fix that no other driver can offer.
	Fix    string
	Edits  []place.Edit
	Edited place.Place // in whose file, if not in At's

	// It stands only if...
	Unanimous bool        // every program that links At's package has it too
	Whole     bool        // the run covers all of that package's module
	Names     []string    // no file outside the build has one of these names in it
	Unless    string      // the package of this path, which reports it itself, is not checked
	Key       string      // no program links the package, or one has seen the problem with this key
	AddedBy   place.Place // some program adds the system that is declared here
	Program   bool        // the package is a program
}

// SetProgram notes that the package is a program.
func (p *Pass) SetProgram(program *Program) { p.outcome.Program = program }
