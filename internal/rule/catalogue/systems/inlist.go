package systems

import (
	"go/ast"
	"slices"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// inList finds a system in the list that a call of Add takes, if the list is in
// the call's file and serves nothing else:
//
//	systems := []frame.System{NewAim(), NewMove()}
//	loop.Add(systems...)    or    for _, s := range systems { loop.Add(s) }
func inList(pass *rule.Pass, call *ast.CallExpr, system typekey.Key) edit.Target {
	if len(call.Args) != 1 {
		return edit.Target{}
	}
	list := call.Args[0]
	if !call.Ellipsis.IsValid() {
		loop, ok := pass.SoleSource(list).(*ast.RangeStmt)
		if !ok || len(loop.Body.List) != 1 {
			return edit.Target{}
		}
		list = loop.X
	}
	literal, ok := list.(*ast.CompositeLit)
	if !ok {
		literal, ok = pass.SoleSource(list).(*ast.CompositeLit)
	}
	if !ok {
		return edit.Target{}
	}
	i := slices.IndexFunc(literal.Elts, func(e ast.Expr) bool {
		t := pass.TypesInfo.TypeOf(e)
		return t != nil && typekey.Of(t).Base() == system
	})
	if i < 0 {
		return edit.Target{}
	}
	return edit.Target{Call: call, List: literal, Arg: literal.Elts[i]}
}
