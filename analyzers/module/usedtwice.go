package module

import (
	"go/ast"
	"slices"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/wiring/program"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

var usedTwice = &rule.Rule{
	Code:   "VXS0955",
	Title:  "A module is used twice",
	Finds:  "One module given to `Use` twice for one composition, often once by a preset. `T` and `*T` are one module.",
	Why:    "The two may be configured differently, and neither should win by chance, so `Build` refuses them.",
	Fix:    "Removes one of the two, if it equals the other or has no field set, and the other is certain to be used in every build.",
	Limits: "Silent for uses in branches that exclude each other, and in test files. Two uses behind unrelated conditions are undecided.",
	Bad:    example("Items", "") + composing("Items{}, &Items{}"),
	Good:   example("Items", "") + composing("Items{}"),
	Run:    checkUsedTwice,
}

func checkUsedTwice(pass *rule.Pass) {
	for _, f := range pass.Findings(program.UsedTwice) {
		r, t := describe(pass, f), f.Model.Trace
		for i, goes := range slices.Backward(f.Uses) {
			// The use that is to go must be one that only this composition has, and the other must do for it.
			stays, arg := f.Uses[1-i], pass.Argument(goes.Use)
			if always, _ := t.Holds(stays.When, goes.When); always == trace.Yes && arg != nil && t.Once(goes.Use.Call) && pass.Blames(f.Model, goes.Use.Call) &&
				!pass.IsBehindConstant(stays.Use.Call) && pass.Disposable(arg) && (goes.Content == stays.Content || isBare(pass, arg)) {
				r = pass.Describe(f, arg)
				r.Fix = edit.Remove(pass, arg)
				if goes.Use.Parent != stays.Use.Parent || stays.Listed.Parent != stays.Use.Parent {
					r.Detail.Untested = rule.Helpers(goes.Use.Call, stays.Use.Call, stays.Listed)
				}
				break
			}
		}
		pass.Report(r)
	}
}

// isBare matches T{}, &T{} and new(T).
func isBare(pass *rule.Pass, e ast.Expr) bool {
	if call, ok := e.(*ast.CallExpr); ok {
		return len(call.Args) == 1 && pass.TypesInfo.Types[call.Args[0]].IsType()
	}
	if address, ok := e.(*ast.UnaryExpr); ok {
		e = address.X
	}
	lit, ok := e.(*ast.CompositeLit)
	return ok && len(lit.Elts) == 0
}
