package gamesystem

import (
	"go/ast"
	"go/types"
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
	file, list := pass.FileAt(call.Pos()), call.Args[0]
	if !call.Ellipsis.IsValid() {
		loop, ok := soleSource(pass, file, list).(*ast.RangeStmt)
		if !ok || len(loop.Body.List) != 1 {
			return edit.Target{}
		}
		list = loop.X
	}
	literal, ok := list.(*ast.CompositeLit)
	if !ok {
		literal, ok = soleSource(pass, file, list).(*ast.CompositeLit)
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

// soleSource returns the value or the range statement that defines a variable
// in file, if e is the variable's only use.
func soleSource(pass *rule.Pass, file *ast.File, e ast.Expr) ast.Node {
	use, _ := e.(*ast.Ident)
	v, ok := pass.TypesInfo.Uses[use].(*types.Var)
	if !ok || v.Exported() && v.Kind() == types.PackageVar {
		return nil
	}
	for id, obj := range pass.TypesInfo.Uses {
		if obj == v && id != use && !pass.Place(id).InTest() { // the same with and without the tests
			return nil
		}
	}
	defines := func(e ast.Expr) bool { return e != nil && e.Pos() == v.Pos() }
	for n := range ast.Preorder(file) {
		switch n := n.(type) {
		case *ast.RangeStmt:
			if defines(n.Value) {
				return n
			}
		case *ast.AssignStmt:
			if len(n.Lhs) == 1 && defines(n.Lhs[0]) {
				return n.Rhs[0]
			}
		case *ast.ValueSpec:
			if len(n.Values) == 1 && defines(n.Names[0]) {
				return n.Values[0]
			}
		}
	}
	return nil
}
