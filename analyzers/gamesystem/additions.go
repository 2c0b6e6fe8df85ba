package gamesystem

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/program"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// reportAdditions returns the check of a rule about something that should not be added to a loop.
func reportAdditions(kind program.Kind) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for _, f := range pass.Findings(kind) {
			var listed ast.Expr
			if f.Site != nil && f.Site == f.Call && f.Step != nil && f.Step.Kind == trace.ByHand {
				listed = inList(pass, pass.Call(f.Site), f.Step.System.Type)
			}
			r := pass.Describe(f, listed)
			r.Fix = removal(pass, f, listed)
			if r.Fix != nil {
				r.Detail.Untested = "Only" + rule.Helpers(f.Call, f.Other) // host.Only may leave out the copy that stays
			}
			r.Fix = cmp.Or(r.Fix, listedAgain(pass, f))
			pass.Report(r)
		}
	}
}

// isWrongAddition reports whether a call has a finding that asks for its removal.
func isWrongAddition(pass *rule.Pass, call *ast.CallExpr) bool {
	return slices.ContainsFunc(slices.Concat(pass.Findings(program.Early), pass.Findings(program.Doubled)), func(f rule.Finding) bool {
		return pass.Call(f.Site) == call || pass.Call(f.Call) == call
	})
}

// removal returns the fix after which the game does the same, less the mistake,
// or nil. If the system stands in a list, that element is given.
func removal(pass *rule.Pass, f rule.Finding, listed ast.Expr) *analysis.SuggestedFix {
	call, t := pass.Call(f.Site), f.Model.Trace
	if call == nil || f.Site != f.Call || !f.Model.Whole() || f.Frame == nil {
		return nil
	}
	// The calls that lead to the removed one go with it, as does its provider.
	operands := func(n int) bool {
		receiver, _ := call.Fun.(*ast.SelectorExpr)
		return receiver != nil && pass.IsPure(receiver.X) && !slices.ContainsFunc(call.Args[:n], func(arg ast.Expr) bool { return !pass.IsPure(arg) })
	}
	switch arg := pass.Argument(f.Event); {
	case f.Batch != nil:
		if t.Once(f.Site) && operands(len(call.Args)) && othersStandIn(pass, f) {
			return edit.RemoveCall(pass, call)
		}
	case !standsIn(pass, f, f.Twin, f.Step):
	case listed != nil:
		if !t.Shared(f.Site) && pass.Disposable(listed) {
			return edit.Remove(pass, listed)
		}
	case arg == nil || !t.Once(f.Site) || !pass.Disposable(arg):
	case f.Step.Kind == trace.ByHand && operands(0),
		// Load does something even with no systems.
		f.Step.Kind == trace.ByScene && (len(call.Args) > 2 || operands(1) && effectOf(pass, call) == runtimeapi.AddEach):
		return edit.Remove(pass, arg)
	}
	return nil
}

// keepsItsTurn reports whether the copy that would go runs ahead of a system that was put after it
// by hand, and has a variable in common with it. The copy that stays would run too late for that one:
//
//	app.Loop.Add(NewReset(forces), &Push{forces})
func keepsItsTurn(pass *rule.Pass, f rule.Finding, stays, goes *trace.Step) bool {
	given := variablesOf(pass, goes, effects.Write)
	return slices.ContainsFunc(f.Frame.Steps, func(s *trace.Step) bool {
		isBetween := s.Kind == trace.ByHand && goes.Before(s.Event) && s.Before(stays.Event)
		return isBetween && cmp.Or(f.Model.System(s.System.Type), new(traits.System)).Marker != traits.GameSystem &&
			slices.ContainsFunc(variablesOf(pass, s, effects.Read), func(v *types.Var) bool { return slices.Contains(given, v) })
	})
}

// variablesOf returns the variables that are used where a step's system is made, and those that its Update uses in some way, if that is in this package.
func variablesOf(pass *rule.Pass, s *trace.Step, use effects.Use) (used []*types.Var) {
	if s.Listed != nil && s.Batch == nil && pass.Source.Syntax(s.Listed.Node) != nil {
		for _, a := range pass.Source.Effects.Of(pass.Source.Syntax(s.Listed.Node)).Accesses {
			if a.Root != nil && !a.IsFresh() {
				used = append(used, a.Root)
			}
		}
	}
	if update, ok := pass.Source.Object(symbol.MethodOf(s.System.Type, "Update")).(*types.Func); ok {
		for _, a := range pass.Source.Effects.Reach(pass.Source.Effects.Body(update)) {
			if a.Use&use != 0 && a.IsShared() && a.Var() != nil {
				used = append(used, a.Var())
			}
		}
	}
	return used
}

func effectOf(pass *rule.Pass, call *ast.CallExpr) runtimeapi.Effect {
	row, _ := runtimeapi.Lookup(effects.Callee(pass.TypesInfo, call))
	return row.Effect
}

// standsIn reports whether one step is certain to build what another does, whenever that one runs.
func standsIn(pass *rule.Pass, f rule.Finding, stays, goes *trace.Step) bool {
	t := f.Model.Trace
	// Until the one that stays is added, a frame that runs would have neither.
	if slices.ContainsFunc(t.Runs, func(look trace.Run) bool { return !look.Before(goes.Event) && look.Before(stays.Event) }) {
		return false
	}
	if keepsItsTurn(pass, f, stays, goes) || pass.IsBehindConstant(stays.Call) {
		return false
	}
	always, _ := t.Holds(stays.When, goes.When)
	return stays != goes && stays.Sure && hasNoTerms(stays) && hasNoTerms(goes) && isAlike(stays, goes) && (always == trace.Yes || goes.Before(stays.Event) && t.Always(goes.Event, stays.Event)) &&
		!slices.ContainsFunc(stays.Needs, func(r *trace.Risk) bool { return r.Happens != trace.No })
}

// isAlike reports whether two steps are seen to build the same: by one constructor from the same services, or alike in every field.
func isAlike(a, b *trace.Step) bool {
	return a.Content == b.Content || a.System.Of && b.System.Of && slices.EqualFunc(a.Needs, b.Needs, func(a, b *trace.Risk) bool {
		return slices.EqualFunc(a.Claims, b.Claims, func(a, b *trace.Claim) bool { return a == b || a.Host && b.Host })
	})
}

// othersStandIn reports whether all that a wrong call of AddDeclared builds is built by another too.
func othersStandIn(pass *rule.Pass, f rule.Finding) bool {
	wrong := func(s *trace.Step) bool { return s.Batch != nil && s.Batch.Call == f.Batch.Call }
	others := map[typekey.Key][]*trace.Step{}
	for _, s := range f.Frame.Steps {
		if s.Batch != nil && !wrong(s) {
			others[s.System.Type] = append(others[s.System.Type], s)
		}
	}
	return !slices.ContainsFunc(f.Frame.Steps, func(s *trace.Step) bool {
		return wrong(s) && !s.Lacks() && !slices.ContainsFunc(others[s.System.Type], func(other *trace.Step) bool { return standsIn(pass, f, other, s) })
	})
}
