package gamesystem

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// inList finds a system in the list that a call of Add takes, if the list is in
// the call's file and serves nothing else:
//
//	systems := []frame.System{NewAim(), NewMove()}
//	loop.Add(systems...)    or    for _, s := range systems { loop.Add(s) }
func inList(pass *rule.Pass, call *ast.CallExpr, system typekey.Key) ast.Expr {
	if len(call.Args) != 1 {
		return nil
	}
	list := call.Args[0]
	if !call.Ellipsis.IsValid() {
		loop, ok := pass.SoleSource(list).(*ast.RangeStmt)
		if !ok || len(loop.Body.List) != 1 {
			return nil
		}
		list = loop.X
	}
	if literal, ok := cmp.Or[ast.Node](pass.SoleSource(list), list).(*ast.CompositeLit); ok && effects.Is[*types.Slice](pass.TypesInfo.TypeOf(literal)) {
		for _, e := range literal.Elts {
			if typekey.Of(pass.TypesInfo.TypeOf(e)).Base() == system {
				return e
			}
		}
	}
	return nil
}

// listedAgain removes a frame.Of or OfFunc that repeats another, if it can go however often the scene is loaded:
// both stand in one list, or it is appended to a list that has the other, in a call that runs once.
func listedAgain(pass *rule.Pass, f rule.Finding) *analysis.SuggestedFix {
	if f.Step == nil || f.Twin == nil || f.Step.Kind != trace.ByScene || !f.Step.System.Of || !f.Twin.System.Of || f.Twin.Call != f.Step.Call {
		return nil
	}
	of, twin, t := declarationOf(pass, f.Step), declarationOf(pass, f.Twin), f.Model.Trace
	if of == nil || of == twin || !hasNoTerms(f.Step) || !hasNoTerms(f.Twin) {
		return nil
	}
	list, loaded, anyLength := pass.Find(of).Parent(), pass.Call(f.Step.Call), false
	switch n := list.Node().(type) {
	case *ast.CompositeLit:
		anyLength = effects.Is[*types.Slice](pass.TypesInfo.TypeOf(n))
	case *ast.CallExpr:
		anyLength = n == loaded || typeutil.Callee(pass.TypesInfo, n) == types.Universe.Lookup("append")
	}
	together := twin != nil && pass.Find(twin).Parent() == list && t.Always(f.Step.Event, f.Twin.Event)
	direct := loaded != nil && pass.Find(loaded).Contains(list)
	if anyLength && (together || direct && f.Model.Whole() && t.Once(f.Step.Call) && standsIn(pass, f, f.Twin, f.Step)) {
		return edit.Remove(pass, of)
	}
	return nil
}

// declarationOf returns the call of frame.Of or OfFunc that names a step's system, if it does so itself and is in this package.
func declarationOf(pass *rule.Pass, s *trace.Step) *ast.CallExpr {
	named := pass.Source.Syntax(s.Listed.Node)
	if named != nil && s.System.OfFunc {
		named, _ = pass.Find(named).Parent().Node().(ast.Expr)
	}
	call, _ := named.(*ast.CallExpr)
	if call == nil || !pass.Disposable(call) {
		return nil
	}
	return call
}

// hasNoTerms reports whether a step runs as its system alone says, so that any other such can stand in for it.
func hasNoTerms(s *trace.Step) bool { return reflect.ValueOf(s.Terms).IsZero() }
