// Package program judges a trace. Its [Model] is the one account of a program's
// frames and compositions, and of what is wrong or undecided in them, which both
// the rules and the reports read.
package program

import (
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/source/access"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/model"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// A Model is what a program does with the runtime, or what one function does whatever its arguments are.
type Model struct {
	*facts.View
	Trace *trace.Trace

	Frames       []*Frame // those of hosts first
	Compositions []*Composition
	Problems     []*Problem // each once

	byID            map[occasion]*Problem
	lacks           map[lack]*Problem
	judged          map[*trace.Risk]bool
	reached, asleep *Reach
	asleepByName    *Reach
	linked          *access.Program
	asked           []Asked // what only content can settle
	refused         bool    // some composition certainly lacks a module, and so its services and names
}

// A Problem is a mistake in the wiring or, if it has a doubt, what may be one.
type Problem struct {
	Kind    Kind
	Doubt   *trace.Doubt
	Subject string // tells apart several at the same calls

	// Say words it as a mistake. at is " at " and the place of the call, or empty if the finding stands there.
	Say func(at string) string
	// Question words it as a doubt: what cannot be told.
	Question string
	// Assumes is what a function's model takes for granted of the program, if anything.
	Assumes string

	trace.Event               // the call that goes wrong
	Other       *trace.Call   // the other call that it takes, if it takes two
	Culprit     place.Place   // the line to change, if that is not the call
	About       []place.Place // where a suppression counts too
	See         []place.Place // the places to name, unless the finding stands there

	// Static is the package that reports it by itself, if its declarations alone show it,
	// or if they do and Shared is set, on the assumption that its systems share a frame.
	Static string
	Shared bool

	Step, Twin *trace.Step     // for Doubled, the one that should go and the one that stays; for Lacking, the system
	Batch      *trace.Batch    // for Doubled and Early, if a call of AddDeclared should go
	Frame      *trace.Frame    // of those
	Uses       []*trace.Module // for a problem between modules, those involved
	Near       []Near          // for Lacking and Unreplaced
	Lookup     *trace.Lookup   // for Undeclared

	wanting []string // the systems that lack the same services, or the modules that lack the same module
}

// want adds a name to those that lack the same service or module.
func (p *Problem) want(name string) {
	if !slices.Contains(p.wanting, name) {
		p.wanting = append(p.wanting, name)
	}
}

// A Kind is a kind of mistake.
type Kind uint8

// The kinds.
const (
	Unknown Kind = iota // something is not followed
	Doubled
	Early
	Lacking
	Taken
	Unorderable
	Uncalled
	Unmarked
	NilService
	StatTwice
	DefinitionTwice
	MissingDependency
	BadContract
	UsedTwice
	BadDeclaration
	Undeclared
	Ungenerated
	Refused // a call of the runtime panics or fails in a way that no other kind covers
	Unreplaced
)

// An ID is the same for a problem in the models of a function and of its callers.
type ID struct {
	kind      Kind
	at, other *ir.Node
	culprit   place.Place
	subject   string
}

// An occasion tells apart the compositions that one helper builds for several callers.
type occasion struct {
	ID
	path uint64
}

// ID returns p's identity.
func (p *Problem) ID() ID {
	id := ID{kind: p.Kind, culprit: p.Culprit, subject: p.Subject}
	if p.Call != nil && p.Culprit.File == "" {
		id.at = p.Node
		if p.Other != nil {
			id.other = p.Other.Node
		}
	}
	return id
}

// Message words p as a mistake, for a finding that stands at the given place.
func (p *Problem) Message(here place.Place) string {
	at := p.Culprit
	if at.File == "" {
		at = p.Place()
	}
	where := ""
	if at.File != "" && !at.SameLine(here) {
		where = " at " + at.String()
	}
	var places []string
	for _, other := range p.See {
		if !other.SameLine(here) && !slices.Contains(places, other.String()) {
			places = append(places, other.String())
		}
	}
	message := p.Say(where) + spell.See(places...)
	if p.Assumes != "" {
		message += " (this assumes that " + p.Assumes + ")"
	}
	return message
}

// Text words p for a report: as a mistake, or as a doubt with its reason.
func (p *Problem) Text() string {
	if p.Doubt == nil {
		return p.Message(place.Place{})
	}
	return fmt.Sprintf("%s: %s (%s)", p.Question, p.Doubt.Reason, p.Where())
}

// Where returns the place at which p's doubt arose.
func (p *Problem) Where() place.Place {
	for _, at := range []place.Place{p.Doubt.Place, p.Culprit, p.Place()} {
		if at.Line != 0 {
			return at
		}
	}
	return place.Place{}
}

// Load returns the model of the program whose package has the given view, or nil
// if that is no main package, and its init functions start no frame either.
func Load(view *facts.View) *Model {
	own := view.Own()
	if !own.Main && (own.Inits == nil || !newReach(view, own.Inits...).startsFrame()) {
		return nil
	}
	m := judge(view, model.Program(view, view.Func(symbol.Of(own.Path, "main"))))
	m.judgeGenerated()
	if !own.Main && !slices.ContainsFunc(m.Frames, func(f *Frame) bool { return f.Instances[0].Start.Call != nil && f.startedBy(own.Path) }) {
		return nil
	}
	return m
}

// Of returns the model of one function. For hosted, see [model.Function].
func Of(view *facts.View, fn *ir.Func, hosted bool) *Model {
	return judge(view, model.Function(view, fn, hosted))
}

func judge(view *facts.View, t *trace.Trace) *Model {
	m := &Model{View: view, Trace: t, byID: map[occasion]*Problem{}, lacks: map[lack]*Problem{}, judged: map[*trace.Risk]bool{}}
	m.judgeCompositions()
	for _, r := range t.Risks {
		// The module that is lacking may be the one to register it, and that is mistake enough.
		if m.refused && r.Kind == trace.Absent && (r.For == nil || r.For.Item != nil) {
			r.Happens = trace.No
		}
	}
	m.judgeFrames()
	m.judgeRisks()
	m.judgeReplacements()
	m.judgeLookups()
	for _, doubt := range t.Losses {
		m.unknown("what this does to the wiring", doubt)
	}
	for _, l := range t.Loads {
		if l.Doubt != nil {
			doubt := *l.Doubt
			if l.Composition != nil {
				doubt.Remedy = `check the folder with "vixvet content PROGRAM FOLDER" and suppress this, or embed the files`
			}
			m.unknown("which content is loaded at "+l.Place().String(), &doubt).About = []place.Place{l.Place()}
		}
	}
	return m
}

// Whole reports whether m is of a program.
func (m *Model) Whole() bool { return m.Trace.Entry == nil }

// add returns the model's one problem with p's identity. A certain one replaces a doubt.
func (m *Model) add(p *Problem) *Problem {
	id := occasion{ID: p.ID()}
	if p.Uses != nil && p.Doubt == nil {
		id.path = p.Path
	}
	known := m.byID[id]
	if known == nil {
		m.byID[id], m.Problems = p, append(m.Problems, p)
		return p
	}
	if known.Doubt != nil && p.Doubt == nil {
		*known = *p
	} else if known.Doubt == nil && p.Doubt == nil {
		known.About = append(known.About, p.About...)
	}
	return known
}

func (m *Model) unknown(what string, doubt *trace.Doubt) *Problem {
	return m.add(&Problem{Doubt: doubt, Subject: fmt.Sprint(what, doubt.Place), Question: "cannot tell " + what})
}

// A Verdict says what is known of a frame.
type Verdict string

// The verdicts.
const (
	Right     Verdict = "right"
	Undecided Verdict = "undecided"
	Wrong     Verdict = "wrong"
)

// Loose returns the problems that belong to no frame in particular.
func (m *Model) Loose() []*Problem {
	framed := map[*Problem]bool{}
	for _, f := range m.Frames {
		for _, p := range f.Problems {
			framed[p] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(m.Problems), func(p *Problem) bool { return framed[p] })
}

// Verdict returns that on f. A loose doubt may touch any frame.
func (m *Model) Verdict(f *Frame, loose []*Problem) Verdict {
	switch {
	case slices.ContainsFunc(f.Problems, func(p *Problem) bool { return p.Doubt == nil }):
		return Wrong
	case slices.ContainsFunc(slices.Concat(f.Problems, loose), func(p *Problem) bool { return p.Doubt != nil }):
		return Undecided
	}
	return Right
}

// eachCase calls judge for sets of elements, of which there are n, until each has
// been in one where nothing is impossible. judge returns those groups of the active
// elements that it found at fault together, but that exclude each other. One of each
// is then left out, so that a clash which cannot happen hides none that can.
func eachCase(n int, judge func(active []bool) (impossible [][]int)) {
	const maxCases = 32
	covered := make([]bool, n)
	for seed, cases := -1, 0; cases < maxCases; cases++ {
		active := slices.Repeat([]bool{true}, n)
		for impossible := judge(active); impossible != nil; impossible = judge(active) {
			for _, group := range impossible {
				// Prefer to leave out what has had its turn.
				i := slices.IndexFunc(group, func(i int) bool { return covered[i] && i != seed })
				if i < 0 {
					if i = len(group) - 1; group[i] == seed {
						i = 0
					}
				}
				active[group[i]] = false
			}
		}
		for i := range n {
			covered[i] = covered[i] || active[i] || i == seed
		}
		if seed = slices.Index(covered, false); seed < 0 {
			return
		}
	}
}
