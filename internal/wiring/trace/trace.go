// Package trace is the outcome of running a game's wiring on paper: which systems go to
// which frame, which services to which registry, which modules to which composition.
//
// One trace stands for all runs of the program. Each thing that source leaves open is a
// decision, a boolean variable of package cond, and each [Event] has the condition under
// which it happens. A [Doubt] names the place where knowledge was lost, and is the one
// way in which a trace says that something is not certain.
//
// Package model makes a trace, and package program judges it.
package trace

import (
	"slices"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A Trace is what happens when a program runs, or one function with arguments that are not known.
type Trace struct {
	Entry *ir.Func // nil for a program

	Frames       []*Frame
	Claims       []*Claim
	Risks        []*Risk
	Modules      []*Module // one for each run of a Configure method
	Compositions []*Composition
	Lookups      []*Lookup
	Loads        []*Load
	Runs         []Run
	Asked        map[typekey.Key]bool // the services that something looks for
	Screens      []typekey.Key        // that frame.DrawOn is given
	DrawnAt      place.Place          // where it is given the first
	Losses       []*Doubt             // wiring that may have run unseen
	Results      [][]Text             // what each of the entry's results may be, as a string or as the strings of a list

	Decisions
	Coverage
}

// New returns an empty trace.
func New(entry *ir.Func) *Trace {
	return &Trace{Entry: entry, Asked: map[typekey.Key]bool{}, Coverage: Coverage{map[*ir.Node]bool{}, map[*ir.Node]*site{}}}
}

// Whole reports whether t is of a program.
func (t *Trace) Whole() bool { return t.Entry == nil }

// A Run is a call that runs a loop, or only asks the runtime what it holds.
type Run struct {
	Event
	Loop             int // as in [Frame]
	Simulates, Draws bool
	Task             Task // in which it is
}

// A Task is a callback, a goroutine or a system. Outside any, it stands for no goroutine.
type Task interface {
	// Goroutines returns how many goroutines it stands for: none, one, or 2 for any more.
	Goroutines() int
}

// Draws reports whether some loop is drawn.
func (t *Trace) Draws() bool { return slices.ContainsFunc(t.Runs, func(r Run) bool { return r.Draws }) }

// A Text is a string that may not be known.
type Text struct {
	Value string
	Known bool
}

// A Number is one that may not be known.
type Number struct {
	Value float64
	Known bool
}

// A Frame is what a frame.Loop holds from when it is made or closed until it is closed.
type Frame struct {
	Start   Event
	Loop    int  // the same for the frames of one loop; 0 if that is not known
	Host    bool // it is a host.App's at boot
	Steps   []*Step
	Batches []*Batch
	Modes   []Mode
	Doubt   *Doubt // it may hold more
	Cut     *Event // a Load that closes it before any frame can have run, where that happens
}

// A Mode is a composition whose systems a frame gets where a condition holds. Those of one frame exclude each other.
type Mode struct {
	When    cond.Cond
	Modules []*Module
}

// A Batch adds the declared systems to a frame.
type Batch struct {
	Event
	Boot     bool // the host does it
	Booting  bool // the game does it, on the loop of a host that has yet to
	Assumed  bool // no host is seen: the entry is handed an App
	Filtered bool
	Fence    int
}

// A Step adds one system to a frame.
type Step struct {
	Event
	Kind   StepKind
	System System
	Terms  Terms
	Listed *Call   // where the system is named, which may be far from where it is added
	Needs  []*Risk // one for each service that it is built from
	Batch  *Batch  // if it is one of the declared systems
	Item   *Item   // if a module brings it

	Unordered bool   // it is made while ranging over a map, or the like
	Repeats   bool   // its task may run again, and add it to the same frame
	Fence     int    // two steps with different fences may have a Close between them
	Sure      bool   // its constructor is seen to return a system, and no error
	Content   string // the same for two systems only if they are alike in every field
}

// Lacks reports whether the system is certain not to be built.
func (s *Step) Lacks() bool {
	return slices.ContainsFunc(s.Needs, func(r *Risk) bool { return r.Happens == Yes })
}

// Terms are what In, After, Before and When say of a declaration.
type Terms struct {
	In    *Call // nil unless it is given a phase
	Phase order.Phase
	Edges []Edge
	When  []Body
	Doubt *Doubt // its phase or an edge is not known
}

// An Edge is one target of After or Before.
type Edge struct {
	Target typekey.Key
	Before bool
	Call   *Call
}

// A Body is the code of a function value. It has no name if that is not known.
type Body struct {
	Name symbol.Name // of a function, or of the one that has the literal
	Pos  place.Pos   // of the literal, if that is known

	Given string // the same for two only if they have captured the same values, or are bound to them
}

// A StepKind says how a system gets into a loop.
type StepKind uint8

// The kinds of step.
const (
	ByHand   StepKind = iota // Add
	ByScene                  // AddEach, Load or Push
	ByModule                 // Compose or AddSystems
	Declared                 // a host, or AddDeclared
)

// A System is a frame.System, or a declaration of one.
type System struct {
	Type  typekey.Key // without its pointer; empty for a frame.Func; for frame.OfFunc, see [traits.System]
	Doubt *Doubt      // it is not known what it is

	Value  bool // it is added as a value, which lacks the methods of a pointer
	Of     bool // it is built by generated code
	OfFunc bool // and is a function

	Func     bool
	Name     Text // of a frame.Func
	Body     Body // likewise
	Phase    order.Phase
	HasPhase bool // a frame.Func or a module gives it a phase
}

// A Claim puts a service into a registry.
type Claim struct {
	Event
	Key      typekey.Key
	Registry int      // the same for the claims on one registry
	Host     bool     // the host provides it by itself
	Plain    bool     // it may be nil, as it is a service.AddValue or replaces one
	Replaces bool     // it is a service.Replace
	Misses   []int    // if that is certain to find nothing to replace, the registries that were searched
	Item     *Item    // the module's call of Services that leads to it, if one does
	Objects  []Object // what the service may refer to
}

// An Object is something that a service refers to.
type Object struct {
	ID    any         // equal for the same object
	Type  typekey.Key // if it is in an interface
	Maker symbol.Name // the function that is not followed and has returned it, if one has

	New   bool // it is made, or returned by Maker, in the run of the task that registers it
	Older bool // it is made before the module's function that registers it is called
}

// A Risk is something that may go wrong at a call of the runtime.
type Risk struct {
	Event
	Kind    RiskKind
	Happens Answer
	Doubt   *Doubt // if it may happen

	Key        typekey.Key // the service, or for Undeclared the system
	For        *Step       // for Absent, what is being built; nil for a service.Must elsewhere
	Item       *Item       // for Absent, the module's call of Services that leads to it, if one does
	Claims     []*Claim    // for Absent, those that may supply it; for Taken, the earlier one
	Registries []int       // for Absent and Taken, those that were searched
	Concurrent bool        // for Absent, it is in a goroutine
	Text       string      // for Misuse, what is wrong, and after a semicolon what to do; for Undeclared, what names the system
}

// A RiskKind is a way for a call of the runtime to go wrong.
type RiskKind uint8

// The kinds of risk.
const (
	Absent      RiskKind = iota // a service is needed, and is not there
	Taken                       // a service is added, and is there already
	NilService                  // a service that is added is nil
	Undeclared                  // a declaration names a type or a function that has no marker
	NotYetThere                 // a marked system is asked for before its package has declared it
	Misuse                      // anything else for which the runtime panics or refuses
)

// A Lookup asks for a tag, a stat or a definition by a known name.
type Lookup struct {
	Event
	Kind runtimeapi.Effect
	Name string
	Type typekey.Key  // of a definition
	In   *Composition // nil if that is not known
	Item *Item        // of the module whose services or whose system are being made

	Optional bool // the code asks whether there is such a name, and carries on if not
	Required bool // it fails if there is none
}

// A Load is a call of content.Load.
type Load struct {
	Event
	Composition *Composition // nil if there is a doubt
	Files       Files
	Doubt       *Doubt
}

// Files is a file system whose files source can find.
type Files struct {
	Variable symbol.Name // of type embed.FS; empty for os.DirFS
	Patterns []string    // of its //go:embed
	Dir      string      // the argument of os.DirFS
	Sub      string      // the folder within, as fs.Sub gives it; "." for all
}
