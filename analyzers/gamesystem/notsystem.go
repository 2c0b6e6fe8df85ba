package gamesystem

import (
	"fmt"
	"go/types"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

var notSystem = &rule.Rule{
	Code:  "VXS0404",
	Title: "A marked type or function does not have the shape of a system",
	Finds: "A type marked `//vixen:gamesystem` or `//vixen:system` that lacks the method `Update(frame.Tick) error`. " +
		"The message says whether `Update` is absent, misspelt or has another signature.\n\n" +
		"Also a marked function that returns anything but an `error`, or is variadic, and one marked `//vixen:draw` whose last parameter is no screen.",
	Why: "The loop has nothing to call, so `vixvet gen` does not declare the system and it never runs.",
	Fix: "Adds the method, and a constructor if that is missing too. Next to a misspelt method the new one calls it. " +
		"There is no fix while something else is called `Update`, nor if another method seems to do the frame's work and " +
		"would never run, or would run twice, nor for a type that another embeds, nor in a file that imports `\"C\"`. A function has no fix, since its callers depend on its signature.",
	Limits: "A method promoted from an embedded field counts, and so does one on `*T` when the constructor returns `T`. " +
		"One in a test file does not count for a type outside one.",
	Bad: `//vixen:gamesystem
type Ledger struct{}

func NewLedger() *Ledger { return &Ledger{} }

func (*Ledger) Update(seconds float64) {}
`,
	Good: `//vixen:gamesystem
type Ledger struct{}

func NewLedger() *Ledger { return &Ledger{} }

func (*Ledger) Update(t frame.Tick) error { return nil }
`,
	Run: checkNotSystem,
}

func checkNotSystem(pass *rule.Pass) {
	for _, m := range pass.Declared.Marked {
		if problem := whyNotSystemFunc(pass, m); problem != "" && !pass.Torn().Mentions(m.Ident.Name) {
			pass.Reportf(m.Ident, "%s is marked %s but %s", m.Ident.Name, m.Marker, problem)
		}
		if m.Refusal != marker.NotSystem || pass.Torn().Mentions(m.Name.Name()) {
			continue
		}
		problem, forward := whyNotSystem(pass, m)
		fix := edit.Update(pass, m, forward)
		// A method that has a caller would run twice, and the new one may hide that of a struct which embeds the type.
		isCalled := forward != "" && pass.Source.References(symbol.MethodOf(typekey.Generic(m.Name), forward)) > 0
		if isCalled || forward == "" && worksElsewhere(pass, m) || pass.Source.Embeds(m.Name.Name()) {
			fix = nil
		}
		pass.Fixf(m.Ident, fix, "%s is marked as a system but does not implement frame.System: %s", m.Ident.Name, problem)
	}
}

// whyNotSystemFunc says what is wrong with m's signature, or returns "".
func whyNotSystemFunc(pass *rule.Pass, m *marker.Marked) string {
	switch m.Refusal {
	case marker.WrongResult:
		if made := constructs(m.Func); made != "" {
			return "is a constructor; put the marker above the type " + made
		}
		return fmt.Sprintf("has the signature %s, whose result no frame can use; return nothing, or only an error", signature(pass, m.Func))
	case marker.Variadic:
		return "is variadic, and a frame passes one service for each parameter; take a slice, or leave the parameter out"
	case marker.NoScreen:
		return "takes no screen; make its last parameter the one that frame.DrawOn is given, or mark it " + marker.ListedMarker + " and list it In(frame.Render)"
	}
	return ""
}

// constructs returns the name of the type of which fn is a constructor, or "".
func constructs(fn *types.Func) string {
	if made := marker.Makes(fn); made != nil && made.Pkg() == fn.Pkg() && marker.RankOf(fn.Name(), made.Name()) != marker.Unranked {
		return made.Name()
	}
	return ""
}

// whyNotSystem says what is wrong, and names the misspelt method if Update could simply call it.
func whyNotSystem(pass *rule.Pass, m *marker.Marked) (problem, forward string) {
	const want = "Update(frame.Tick) error"
	switch update, _ := marker.Update(pass.Fset, m.Name); update := update.(type) {
	case *types.Func:
		return fmt.Sprintf("its method has the signature %s; it must be %s%s", signature(pass, update), want, declaredAt(pass, update)), ""
	case *types.Var:
		return "Update is a field; it must be the method " + want, ""
	}
	if obj, path, _ := types.LookupFieldOrMethod(m.Name.Type(), true, pass.Pkg, "Update"); obj == nil && path != nil {
		return "several embedded fields have an Update, so none is promoted; add the method " + want, ""
	}
	for method := range m.Name.Type().(*types.Named).Methods() {
		if misspellsUpdate(method) && marker.Serves(pass.Fset, method, m.Name) {
			if runtimeapi.IsUpdate(method) {
				forward = method.Name()
			}
			return fmt.Sprintf("its method %s looks like a misspelt %s", method.Name(), want), forward
		}
	}
	return "it has no Update method; add " + want, ""
}

// declaredAt returns a note of where the package declares some functions, or "" if it declares none of them.
func declaredAt(pass *rule.Pass, functions ...*types.Func) string {
	var places []string
	for _, fn := range functions {
		if fn.Pkg() == pass.Pkg {
			places = append(places, pass.Place(pass.NameAt(fn)).String())
		}
	}
	return spell.See(places...)
}

func misspellsUpdate(method *types.Func) bool {
	// Updated() bool is a word of its own, not a slip.
	_, near := spell.Nearest(method.Name(), []string{"Update"})
	return near && method.Signature().Params().Len() == 1
}

// worksElsewhere reports whether m has a method that seems meant to run in each
// frame. An empty Update beside it would vet, and leave the work undone.
func worksElsewhere(pass *rule.Pass, m *marker.Marked) bool {
	for method := range m.Name.Type().(*types.Named).Methods() {
		params := method.Signature().Params()
		takesTick := params.Len() > 0 && runtimeapi.Is(params.At(0).Type(), runtimeapi.Frame, "Tick") &&
			method.Name() != "Draw" && method.Name() != "ShouldRun"
		if (takesTick || misspellsUpdate(method)) && marker.Serves(pass.Fset, method, m.Name) {
			return true
		}
	}
	return false
}

// signature writes a function as Name(t frame.Tick) error.
func signature(pass *rule.Pass, fn *types.Func) string {
	return fn.Name() + strings.TrimPrefix(types.TypeString(fn.Signature(), func(pkg *types.Package) string {
		if pkg == pass.Pkg {
			return ""
		}
		return pkg.Name()
	}), "func")
}
