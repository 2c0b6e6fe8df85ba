package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
)

// Written returns the tracked variables, of any package, that this package's
// other code may change. What wiring code changes is seen by following it.
func (u *Unit) Written() []symbol.Name { return slices.Sorted(maps.Keys(u.written)) }

func (u *Unit) findWrites() {
	for _, s := range u.sources {
		if !s.globals || s.wires || s.test {
			continue
		}
		ast.PreorderStack(s.node, nil, func(n ast.Node, stack []ast.Node) bool {
			if id, ok := n.(*ast.Ident); ok {
				if obj := u.pass.TypesInfo.Uses[id]; u.tracked(obj) && !u.onlyRead(id, stack) {
					u.written[runtimeapi.NameOf(obj)] = true
				}
			}
			return true
		})
	}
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
