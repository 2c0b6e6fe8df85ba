package gamesystem

import (
	"fmt"
	"go/ast"
	"slices"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

var uncalled = &rule.Rule{
	Code:  "VXS0912",
	Title: "A Draw, Close or ShouldRun method is never called",
	Finds: "A system's `Draw`, `Close` or `ShouldRun` that is plainly meant for the loop, but has another signature than the loop looks for, or that has a pointer receiver while the system is added as a value. " +
		"A `Draw` with one parameter counts as called if the program passes such a screen to `frame.DrawOn`. The same goes for a listed function that is marked `//vixen:draw`.",
	Why: "The loop finds these methods by a type assertion, so it silently skips one that does not match.",
	Fix: "Adds the `frame.Tick` or the `error` that the method lacks, unless a test names it, or an interface that its package uses has the method as it is. " +
		"For a system that is added as a literal, puts `&` before it, unless the package compares or type-asserts values of that type, or another package, generic code, a test or another build may.",
	Limits: "Silent for a method that other code calls, directly or through an interface, or that a file of another build may; " +
		"and for one whose results or parameters show that it does something else, as `Draw(n int) []Card` does. It is reported where the program is checked, since only a whole program shows all the callers.",
	Bad:       saver + "func (*Saver) Close() {\n\tfmt.Println(\"saved\")\n}\n",
	Good:      saver + "func (*Saver) Close() error {\n\tfmt.Println(\"saved\")\n\treturn nil\n}\n",
	Run:       checkUncalled,
	RunModule: checkUncalledInAll,
}

const saver = gravity + `//vixen:gamesystem
type Saver struct{}

func NewSaver() *Saver { return &Saver{} }

func (*Saver) Update(frame.Tick) error { return nil }

`

func checkUncalled(pass *rule.Pass) {
	for _, f := range pass.Findings(program.Uncalled) {
		r := pass.Describe(f, nil)
		if literal, ok := pass.Source.Syntax(f.Step.Listed.Node).(*ast.CompositeLit); ok && literal.Type != nil && literal.Pos() == r.At.Pos() {
			// Generic code, a test or another build may look for it by its type.
			if system := runtimeapi.NamedOf(pass.TypesInfo.TypeOf(literal)).Obj(); !isTypeArgument(pass, system) {
				r.Fix, r.Detail.Untested = edit.Address(pass, literal), system.Name()
			}
		}
		pass.Report(r)
	}

	// Other drivers see one program at a time, and of other builds only this package's files.
	seen := map[place.Place]bool{} // several systems may embed one
	for _, h := range idleOf(pass).Hooks {
		own := pass.RangeOf(h.Place())
		inOtherBuild := slices.ContainsFunc(callersOf(h), func(name string) bool { return marker.ExcludedMention(pass.Pass, name) })
		if seen[h.Place()] || inOtherBuild || !pass.View().Own().Main || h.Headless && own == nil {
			continue
		}
		seen[h.Place()] = true
		message, fix := describeHook(h, "")
		r := rule.Report{At: own, Message: message, About: []place.Place{h.Place(), h.Owner.Place()}, Detail: rule.Detail{Assumes: rule.Unseen}}
		if own == nil {
			r.At = pass.Anchor(pass.Program())
			r.Message, _ = describeHook(h, " at "+h.Place().String())
		} else {
			r.Fix = pass.FixAt(own, fix)
		}
		pass.Report(r)
	}
}

func checkUncalledInAll(m *rule.Module) {
	for _, h := range rule.Agreed(m, func(idle *program.Idle) []program.IdleHook { return idle.Hooks }) {
		// A program outside the run may have the screen that these lack.
		if m.Mentions(callersOf(h)...) || h.Headless && !m.Covers(h.Owner.Module) && m.Package(h.Place().Package).Name != "main" {
			continue
		}
		message, fix := describeHook(h, "")
		if m.TestsMention("", h.Name.Last()) {
			fix = nil
		}
		m.Report(message, fix, h.Place(), h.Owner.Place())
	}
}

// callersOf returns the names of which code that calls a hook has one.
func callersOf(h program.IdleHook) []string {
	if h.Screen != "" {
		return []string{"Draw", "DrawOn"}
	}
	return []string{h.Name.Last()}
}

// describeHook returns what to say of a method that nothing calls, and its fix or nil.
func describeHook(h program.IdleHook, at string) (string, *place.Fix) {
	if h.Owner.Func {
		remedy := "draw the loop with frame.DrawOn and such a screen"
		if h.Screens != nil {
			remedy = fmt.Sprintf("frame.DrawOn is given a %s at %s: make that the last parameter", h.Screens[0], h.DrawnAt)
			if h.Screen.IsInterface() {
				remedy += fmt.Sprintf(", or write frame.DrawOn[%s]", h.Screen)
			}
		}
		return fmt.Sprintf("%s%s draws on a %s, but no loop is drawn on one, so it is skipped; %s", h.Owner.Type, at, h.Screen, remedy), nil
	}
	fitting := traits.Fitting(h.Name.Last())
	remedy := "make it " + fitting
	switch {
	case h.Name.Last() == "Draw" && h.Repair == nil && h.Screens != nil:
		remedy = fmt.Sprintf("make it Draw(%s), as the loop is drawn on such a screen at %s", h.Screens[0], h.DrawnAt)
	case h.Screen != "" && h.Repair == nil:
		remedy = fmt.Sprintf("draw the loop with frame.DrawOn and a %s, or %s", h.Screen, remedy)
	}
	message := fmt.Sprintf("%s has the method %s%s, which neither the loop nor other code calls; %s", h.Owner.Type, h.Signature, at, remedy)
	if h.Repair == nil {
		return message, nil
	}
	return message, &place.Fix{Message: "Make it " + fitting, In: h.Place(), Edits: h.Repair}
}
