// Package interp follows values through a game's wiring code, to see what it does
// with the runtime: which systems go to which loop, which services to which
// registry, which modules to which composition.
//
// It runs [ir] as far as the source decides. Where a condition is not known it
// runs both arms, each under a [Guard]; where a value is not known it stays
// unknown; and what is handed to code that is not followed has escaped, and is
// no longer trusted. So all that a [Trace] calls certain is certain.
package interp

import (
	"iter"
	"maps"
	"slices"
	"strconv"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A Trace is what happens when one function runs, with arguments that are not known.
type Trace struct {
	Entry        *ir.Func
	Loops        []*Loop
	Claims       []Claim
	Modules      []*Module // one for each run of a Configure method
	Compositions []*Composition
	Lookups      []*Lookup
	Results      []Text // the entry's results
	CutShort     bool   // it ran into a limit; what it lists did happen

	runs    map[*ir.Node]*runs
	reached map[*ir.Node]bool
	entered map[*ir.Func]bool
	reads   map[symbol.Name]bool // package-level variables whose initial value it relies on
	changes map[symbol.Name]bool // those of them that it changes
}

// runs counts how often one call in the source was made.
type runs struct {
	times   int
	from    *Call
	several bool // from more than one call of its function
}

// Reached reports whether the trace came by n, a Ref to the runtime.
func (t *Trace) Reached(n *ir.Node) bool { return t.reached[n] }

// Entered yields the functions that ran, in no order.
func (t *Trace) Entered() iter.Seq[*ir.Func] { return maps.Keys(t.entered) }

// Once reports whether c is the only call that its source makes in the trace.
func (t *Trace) Once(c *Call) bool { return t.runs[c.Node].times == 1 }

// A Call is one run of a call in the source.
type Call struct {
	Parent *Call // the call that led to In; nil in the entry
	In     *ir.Func
	Node   *ir.Node

	InLiteral     bool // it stands in a function literal
	ArgumentsWire bool // working out its arguments registers a service, or adds to a loop

	effects int // what it and its callees did: to the runtime, in unknown code or to shared variables
}

// Place returns where the call stands.
func (c *Call) Place() place.Place { return c.In.Place(c.Node) }

// Stack returns the calls that led to c, outermost first, and c.
func (c *Call) Stack() []*Call {
	var stack []*Call
	for ; c != nil; c = c.Parent {
		stack = append(stack, c)
	}
	slices.Reverse(stack)
	return stack
}

// Beside returns the place that best tells c from other: its own, or, if both
// are the same line of a helper, that of the call where their ways part.
func (c *Call) Beside(other *Call) place.Place {
	for at := c; at != nil && other != nil; at, other = at.Parent, other.Parent {
		if at.Node != other.Node {
			return at.Place()
		}
	}
	return c.Place()
}

// DoesOneThing reports whether c has just one effect, through whatever helpers.
func (c *Call) DoesOneThing() bool { return c.effects == 1 }

// An Event is a call of the runtime, or one element of its variadic argument.
type Event struct {
	*Call
	When  *Guard
	Arg   int  // the index of the argument in question, if they are written out
	Later bool // in a function value that was handed on, to be called at some other time
}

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

// A Loop is a frame.Loop, from when it is made or closed until it is closed.
type Loop struct {
	Steps    []Step
	Made     *Call  // nil if it came from elsewhere
	When     *Guard // of that call
	Host     bool   // it is a host.App's, so it gets the declared systems at boot
	Given    bool   // that App came from elsewhere, so it may be booting
	Argument bool   // and as an argument, so a caller may know more of it
	Filtered bool   // its host may choose among the declared systems
}

// A Step adds to a loop.
type Step struct {
	Event
	Kind      StepKind
	System    System // unless the kind says that the declared systems are added
	Doubtful  bool   // it may be some other system, or this one may be passed over
	Unordered bool   // made while ranging over a map, or over what several packages' init functions appended

	// For a step that builds systems: from what, once how many of the trace's claims are made.
	Provider *Registry
	Claims   int

	// For ByModule, if the system is known to be there.
	Composition *Composition
	Module      *Module
	Item        *Item
}

// A StepKind says how systems get into a loop.
type StepKind int

// The kinds of step.
const (
	ByHand      StepKind = iota // Add
	ByScene                     // AddEach
	ByModule                    // Compose or AddSystems
	Declared                    // AddDeclared
	ByPredicate                 // AddDeclaredFunc
	Boot                        // the end of Start or Play
)

// A System is a frame.System, or a declaration of one. The zero System is an unknown one.
type System struct {
	Type typekey.Key // without its pointer; empty for a frame.Func

	Value bool // it is added by hand, and is no pointer

	Func     bool
	Name     Text // of a frame.Func
	Phase    order.Phase
	HasPhase bool // a frame.Func or a module gives it a phase, and that is known

	Of    bool          // it is the declaration of a marked type
	Needs []typekey.Key // what a frame.Make must get
}

// A Claim puts a service into a registry.
type Claim struct {
	Event
	Registry *Registry
	Key      typekey.Key
	Replaces bool
}

// A Registry is a service.Registry.
type Registry struct {
	Made bool // it is seen being made, so it is no other registry of the trace

	parent   *Registry
	services map[typekey.Key]*cell
	needs    *[]Claim // collects the calls of Must, for a frame.Make
}

// MaySee reports whether a lookup in r may find what is added to other.
func (r *Registry) MaySee(other *Registry) bool {
	for ; r != nil; r = r.parent {
		if r == other || !r.Made {
			return true
		}
	}
	return !other.Made
}

// MayBeHosts reports whether a lookup in r may find the services that a host provides by itself.
func (r *Registry) MayBeHosts() bool {
	for r.parent != nil {
		r = r.parent
	}
	return !r.Made || r.services[runtimeapi.LoopKey] != nil
}

// A Composition is a call of Config.Build.
type Composition struct {
	Event
	Modules []*Module // in the order of Use
	Open    bool      // other modules may be used too

	config *config
}

// A Module is what a Configure method declares.
type Module struct {
	Type  typekey.Key // without its pointer; empty if not known
	Name  Text
	Use   Event // the zero Event unless it is part of a composition
	Maybe bool  // it may not be used when the composition is built
	Open  bool  // it may declare more
	Items []*Item

	when *Guard
}

// Label returns what to call the module: its name, or its type if that is not known.
func (module *Module) Label() string {
	if module.Name.Known && module.Name.Value != "" && strconv.CanBackquote(module.Name.Value) {
		return module.Name.Value
	}
	return module.Type.String()
}

// An Item is one thing that a module declares.
type Item struct {
	Event
	Kind     symbol.Name // the method of the Builder
	Maybe    bool        // Configure may not declare it
	Doubtful bool        // it is one of several values that the argument may have

	Name              Text        // of a stat or a tag; the alias of a definition
	Type              typekey.Key // of a dependency or a definition, without its pointer; empty if not known
	Initial, Min, Max Number
	System            System

	build value
}

// A Lookup asks for a tag or a stat by a known name.
type Lookup struct {
	Event
	Kind    symbol.Name // the method
	Name    string
	Checked bool // the result that says whether there is such a name is read
}
