package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

// Disposable reports whether e, which stands in the function of the given call or
// initializes a variable, makes a value that nothing else has, and does nothing besides.
func (p *Pass) Disposable(m *program.Model, in *interp.Call, e ast.Expr) bool {
	switch e := ast.Unparen(e).(type) {
	case *ast.Ident:
		source, ok := p.SoleSource(e).(ast.Expr)
		return ok && p.Disposable(m, in, source)
	case *ast.UnaryExpr:
		_, literal := ast.Unparen(e.X).(*ast.CompositeLit)
		return e.Op == token.AND && literal && p.Harmless(m, in, e)
	case *ast.CallExpr:
		if n := p.nodeOf(in, e); n != nil && !m.Trace.Fresh(n) {
			return false
		}
		if p.TypesInfo.Types[e.Fun].IsType() {
			return p.Disposable(m, in, e.Args[0])
		}
		return p.Harmless(m, in, e)
	case *ast.CompositeLit:
		return p.Harmless(m, in, e)
	}
	return false
}

// Harmless reports whether working out e is seen to change nothing.
func (p *Pass) Harmless(m *program.Model, in *interp.Call, e ast.Node) bool {
	harmless := true
	ast.Inspect(e, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.UnaryExpr:
			harmless = harmless && n.Op != token.ARROW
		case *ast.CallExpr:
			if fun := p.TypesInfo.Types[n.Fun]; fun.IsBuiltin() {
				harmless = harmless && slices.Contains([]string{"new", "make", "len", "cap", "min", "max"}, types.ExprString(n.Fun))
			} else if !fun.IsType() {
				events, only := m.Trace.Effects(p.nodeOf(in, n))
				harmless = harmless && only && events == 0
			}
		}
		return harmless
	})
	return harmless
}

// nodeOf returns the lowered form of a call, or nil.
func (p *Pass) nodeOf(in *interp.Call, call *ast.CallExpr) *ir.Node {
	for _, fn := range append([]*ir.Func{in.In}, p.View().Own().Funcs...) {
		if fn != in.In && fn.Kind != ir.Variable {
			continue
		}
		for n := range fn.Code().All() {
			if n.Op == ir.Call && p.Source.Syntax(n) == call {
				return n
			}
		}
	}
	return nil
}

// SoleSource returns the value or the range statement that defines a variable
// in e's file, if e is the variable's only use.
func (p *Pass) SoleSource(e ast.Expr) ast.Node {
	use, _ := e.(*ast.Ident)
	v, ok := p.TypesInfo.Uses[use].(*types.Var)
	if !ok || v.Exported() && v.Kind() == types.PackageVar {
		return nil
	}
	for id, obj := range p.TypesInfo.Uses {
		if obj == v && id != use && !p.Place(id).InTest() { // the same with and without the tests
			return nil
		}
	}
	defines := func(e ast.Expr) bool { return e != nil && e.Pos() == v.Pos() }
	for n := range ast.Preorder(p.FileAt(e.Pos())) {
		switch n := n.(type) {
		case *ast.RangeStmt:
			if defines(n.Value) {
				return n
			}
		case *ast.AssignStmt:
			if len(n.Rhs) == 1 && defines(n.Lhs[0]) {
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
