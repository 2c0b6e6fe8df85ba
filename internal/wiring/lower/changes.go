package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// changes reports whether any of the package's code may change a package-level
// variable, or what it refers to. Tests count only for their own variables.
func (u *Unit) changes(v *source) bool {
	return slices.ContainsFunc(slices.Compact(slices.Clone(v.users)), func(user *source) bool {
		return user.test == v.test && !u.onlyReadIn(user.node, v.obj)
	})
}

// onlyRead reports whether e, a variable or a part of one, is used in a way that cannot change it.
func (u *Unit) onlyRead(e ast.Expr, stack []ast.Node) bool {
	info := u.pass.TypesInfo
	t := info.TypeOf(e)
	if t == nil {
		return false
	}
	parent, above := stack[len(stack)-1], stack[:len(stack)-1]
	switch parent := parent.(type) {
	case *ast.ParenExpr, *ast.StarExpr, *ast.SliceExpr:
		return u.onlyRead(parent.(ast.Expr), above)
	case *ast.IndexExpr:
		if parent.X == e {
			return u.onlyRead(parent, above)
		}
	case *ast.SelectorExpr:
		sel := info.Selections[parent]
		if sel == nil || sel.Kind() == types.FieldVal {
			return u.onlyRead(parent, above)
		}
		if isA[*types.Pointer](sel.Obj().(*types.Func).Signature().Recv().Type()) {
			return false
		}
	case *ast.AssignStmt:
		if slices.Contains(parent.Lhs, e) {
			return false
		}
	case *ast.IncDecStmt:
		return false
	case *ast.UnaryExpr:
		return parent.Op != token.AND
	case *ast.RangeStmt:
		if parent.X != e {
			return false
		}
		// The loop's value is a copy, which shares what the element refers to.
		id, ok := parent.Value.(*ast.Ident)
		if ok && info.Defs[id] != nil && refers(info.Defs[id].Type()) {
			return u.onlyReadIn(parent.Body, info.Defs[id])
		}
		return true
	case *ast.BinaryExpr, *ast.ReturnStmt:
		return true
	case *ast.CallExpr:
		switch callee := typeutil.Callee(info, parent).(type) {
		case *types.Builtin:
			if name := callee.Name(); name == "len" || name == "cap" || e != parent.Args[0] && (name == "append" || name == "copy") {
				return true
			}
		case *types.Func:
			if runtimeapi.OnlyReads(runtimeapi.NameOf(callee)) {
				return true
			}
		}
	}
	return !refers(t)
}

func (u *Unit) onlyReadIn(body ast.Node, v types.Object) bool {
	read := true
	ast.PreorderStack(body, nil, func(n ast.Node, stack []ast.Node) bool {
		if id, ok := n.(*ast.Ident); ok && u.pass.TypesInfo.Uses[id] == v {
			read = read && u.onlyRead(id, stack)
		}
		return read
	})
	return read
}
