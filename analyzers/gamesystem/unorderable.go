package gamesystem

import (
	"cmp"
	"fmt"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/astutil"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/interp"
)

var unorderable = &rule.Rule{
	Code:  "VXS0908",
	Title: "An order cannot be met",
	Finds: "A cycle of `After` and `Before` among marked systems, shown as its shortest loop; an edge to the system itself, " +
		"to an interface or to a type that is no system; an edge against the phases; and a system with two phases, " +
		"be one of them a module's. A cycle that sibling packages close is reported in the program that links them.",
	Why: "A cycle, an edge against the phases and a second phase fail the boot. An edge to what can never be in a frame orders nothing.",
	Limits: "An edge that the phases already satisfy is fine. An unmarked type that names no phase is not held to one, " +
		"since a module may give it any. A cycle through an unmarked type is left to the boot, and shown by `vixvet frame`.",
	Bad: `//vixen:gamesystem
type Aim struct {
	_ frame.InInput
	_ frame.After[Move]
}
` + aimAndMove,
	Good: `//vixen:gamesystem
type Aim struct {
	_ frame.InLateUpdate
	_ frame.After[Move]
}
` + aimAndMove,
	Run: func(pass *rule.Pass) {
		if !pass.Reaches {
			return
		}
		for _, name := range pass.Source.Types() {
			checkFields(pass, name)
		}
		checkCycles(pass)
		for _, s := range rule.Find(pass, func(t *interp.Trace) []interp.Sighting[error] { return findPhaseClashes(pass, t) }) {
			pass.Reportf(rule.Where(pass, s), "%v", s.Detail)
		}
	},
}

const aimAndMove = `
func NewAim() *Aim { return &Aim{} }

func (*Aim) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Move struct{}

func NewMove() *Move { return &Move{} }

func (*Move) Update(frame.Tick) error { return nil }
`

// checkFields reports what is wrong with a type's own phases and edges.
func checkFields(pass *rule.Pass, name *types.TypeName) {
	fields := traits.Fields(name.Type())
	// A test may want a loop to refuse a type.
	if fields == nil || !isMarked(pass, name) && pass.Place(pass.NameAt(name)).InTest() {
		return
	}
	report := func(f traits.Field, message string) {
		at := pass.NameAt(f.Top)
		if !within(pass, name, f.Top) {
			at = pass.NameAt(name) // type T Other
		}
		pass.Report(rule.Report{At: at, Message: message, About: []place.Place{pass.Place(pass.NameAt(name))}})
	}
	self, own := typekey.Generic(name), traits.Of(fields)
	isSystem := runtimeapi.IsSystem(name.Type())
	if isSystem && len(own.Phases) > 1 {
		report(secondPhase(fields, own.Phases), order.TwoPhases(self.String(), own.Phases))
	}
	for _, f := range fields {
		if f.Marker != "After" && f.Marker != "Before" || !typekey.Of(f.Target).Known() {
			continue
		}
		if why := whyNoSystem(pass, f.Target); why != "" {
			if f.Depth == 0 { // or else it is reported where it stands
				report(f, fmt.Sprintf("%s is ordered %s %s, %s, so the edge orders nothing; name a system's own type",
					self, strings.ToLower(f.Marker), typekey.Of(f.Target), why))
			}
			continue
		}
		if !isSystem {
			continue
		}
		// The judge sees this edge alone, between the two systems.
		edge := traits.Of([]traits.Field{f})
		edge.Phases = own.Phases
		target := traits.Traits{Phases: traits.Of(traits.Fields(f.Target)).Phases}
		entries := []order.System[typekey.Key]{edge.Entry(self)}
		if key := typekey.Of(f.Target); key != self && hasPhase(pass, self, own) && hasPhase(pass, key, target) {
			entries = append(entries, target.Entry(key))
		}
		if _, problems := order.Sort(entries); problems != nil {
			report(f, problems[0].Message)
		}
	}
}

func isMarked(pass *rule.Pass, name *types.TypeName) bool {
	return slices.ContainsFunc(pass.Declared.Marked, func(m *marker.Marked) bool { return m.Name == name })
}

// within reports whether a field is written in the declaration of the named type.
func within(pass *rule.Pass, name *types.TypeName, field *types.Var) bool {
	if field.Pkg() != pass.Pkg || field.Pos() < name.Pos() {
		return false
	}
	path, _ := astutil.PathEnclosingInterval(pass.FileAt(name.Pos()), name.Pos(), name.Pos())
	return len(path) > 1 && field.Pos() < path[1].End()
}

// secondPhase returns the field that makes one phase too many.
func secondPhase(fields []traits.Field, phases []order.Phase) traits.Field {
	first := ""
	for _, f := range fields {
		if phase, ok := order.PhaseOfMarker(f.Marker); ok && slices.Contains(phases, phase) {
			if first = cmp.Or(first, f.Marker); f.Marker != first {
				return f
			}
		}
	}
	return fields[0]
}

func whyNoSystem(pass *rule.Pass, t types.Type) string {
	if types.IsInterface(t) {
		return "which is an interface"
	}
	if runtimeapi.IsSystem(t) {
		return ""
	}
	// A marked type that lacks Update has a finding of its own.
	if named, ok := t.(*types.Named); ok && named.Obj().Pkg() == pass.Pkg {
		if _, sure := marker.Update(pass.Fset, named.Obj()); !sure || isMarked(pass, named.Obj()) || marker.NewTorn(pass.Pass).Any() {
			return ""
		}
	}
	return "which is no system"
}

// hasPhase reports whether the phase of a type is certain.
func hasPhase(pass *rule.Pass, key typekey.Key, t traits.Traits) bool {
	if len(t.Phases) > 0 {
		return len(t.Phases) == 1
	}
	system := pass.View().System(key)
	return system != nil && system.Constructor != nil
}

func checkCycles(pass *rule.Pass) {
	for _, c := range pass.Cycles {
		reportCycle(pass, c, pass.NameAt(pass.Pkg.Scope().Lookup(c.Systems[0].Type.Name())))
	}
	prog, main := pass.Program()
	if prog == nil || !prog.Boots() || prog.Chooses() {
		return
	}
	systems := slices.DeleteFunc(prog.Declared(), func(s *facts.System) bool { return len(s.Phases) > 1 })
	for _, c := range facts.Cycles(systems) {
		if !slices.ContainsFunc(c.Systems, func(s *facts.System) bool {
			return s.Place().Package == prog.Path || slices.Contains(prog.Record(s.Place().Package).Tangled, s.Type)
		}) {
			reportCycle(pass, c, main)
		}
	}
}

func reportCycle(pass *rule.Pass, c facts.Cycle, at analysis.Range) {
	r := rule.Report{At: at}
	var places []string
	for _, s := range c.Systems {
		r.About = append(r.About, s.Place())
		if s.Place() != pass.Place(at) && len(places) < maxPlaces {
			places = append(places, fmt.Sprintf("%s is at %s", s.Type.Name(), s.Place()))
		}
	}
	r.Message = fmt.Sprintf("%s (%s)", c.Message, strings.Join(places, ", "))
	pass.Report(r)
}

// maxPlaces is how many systems of a cycle have their places named.
const maxPlaces = 8

func findPhaseClashes(pass *rule.Pass, t *interp.Trace) []interp.Sighting[error] {
	var seen []interp.Sighting[error]
	for _, module := range t.Modules {
		for _, item := range module.Items {
			s := item.System
			if !s.HasPhase || item.Doubtful || t.Entry.InTest() {
				continue
			}
			if system := pass.View().System(s.Type); system != nil && len(system.Phases) == 1 {
				if err := compose.CheckSystem(compose.System{Type: s.Type.String(), Phase: s.Phase, Named: system.Phases}); err != nil {
					seen = append(seen, interp.Sighting[error]{Event: item.Event, Subject: err.Error(), Detail: err})
				}
			}
		}
	}
	return seen
}
