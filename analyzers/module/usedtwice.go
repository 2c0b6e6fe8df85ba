package module

import (
	"go/ast"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
)

const usedTwiceCode = "VXS0955"

var usedTwice = &rule.Rule{
	Code:   usedTwiceCode,
	Title:  "A module is used twice",
	Finds:  "One module given to `Use` twice for one composition, often once by a preset. `T` and `*T` are one module.",
	Why:    "The two may be configured differently, and neither should win by chance, so `Build` refuses them.",
	Fix:    "Removes the later use; or the earlier, if only the later has any fields set.",
	Limits: "Silent for uses of which one may not run, as in branches that exclude each other, and in test files.",
	Bad:    example("Items", "") + composing("Items{}, &Items{}"),
	Good:   example("Items", "") + composing("Items{}"),
	Run:    checkUsedTwice,
}

func checkUsedTwice(pass *rule.Pass) {
	var reports []rule.Report
	var targets []edit.Target
	for _, s := range refusals(pass, compose.UsedTwice) {
		// The use that is to go comes last. It must be one that only this composition has.
		removable := func(c claim) ast.Expr {
			if use := c.module.Use; use.Call != nil && s.Trace.Once(use.Call) && !use.ArgumentsWire && s.Trace.Blame(pass.Source, use.Call) == use.Call {
				return pass.Argument(use)
			}
			return nil
		}
		first, second := s.Detail.claims[0], s.Detail.claims[1]
		if isBare(pass, removable(first)) && !isBare(pass, removable(second)) {
			s.Detail.claims = []claim{second, first}
		}

		r, target := describe(pass, s), edit.Target{}
		if last := s.Detail.claims[1]; removable(last) != nil {
			r.At = removable(last)
			target = edit.Target{Call: pass.Source.Call(last.module.Use.Call), Arg: removable(last)}
		}
		if !pass.Suppressed(usedTwiceCode, r) {
			reports, targets = append(reports, r), append(targets, target)
		}
	}
	for i, fix := range edit.Removals(pass.Pass, targets) {
		reports[i].Fix = fix
		pass.Report(reports[i])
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
