package edit

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/edge"
	"golang.org/x/tools/go/ast/inspector"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// Address turns a system's T{} into &T{}, if the package then does the
// same: it goes straight into a frame.System, and nothing can look for a T there unseen.
func Address(pass *rule.Pass, literal *ast.CompositeLit) *analysis.SuggestedFix {
	f := newFix(pass, literal.Pos())
	system := runtimeapi.NamedOf(pass.TypesInfo.TypeOf(literal)).Obj()
	f.require(f.takeAddress(pass.Find(literal)) && system.Pkg() == pass.Pkg && (pass.Pkg.Name() == "main" || !system.Exported()))
	for _, c := range f.ofType(pass.TypesInfo.TypeOf(literal)) {
		switch parent := c.Parent().Node().(type) {
		case *ast.TypeAssertExpr, *ast.CaseClause:
			return nil
		case *ast.BinaryExpr:
			f.require(types.Identical(pass.TypesInfo.TypeOf(parent.X), pass.TypesInfo.TypeOf(parent.Y)))
		}
	}
	return f.done("Add it by its address")
}

// PointerReceiver gives a system's method a pointer receiver, unless some value of the type
// might then lack a method that it needs. constructor, if not nil, is the function
// by which generated code builds the system; the runtime takes the address of what that returns.
func PointerReceiver(pass *rule.Pass, method *ast.FuncDecl, system *types.TypeName, constructor *types.Func) *analysis.SuggestedFix {
	f := newFix(pass, method.Pos())
	// Other packages are likely to hold the system by value if they can name it, and
	// neither generated code nor a constructor of pointers builds it for them.
	heldElsewhere := pass.Pkg.Name() != "main" && system.Exported() && constructor == nil && !slices.ContainsFunc(marker.MakersOf(system), func(fn *types.Func) bool {
		return fn.Exported() && fn.Signature().Results().At(0).Type() != system.Type()
	})
	// A value that lacks Draw still compiles as a system, so nothing would tell of it.
	f.require(!heldElsewhere && (method.Name.Name != "Draw" || pass.Pkg.Name() == "main" || !system.Exported()))
	// With a pointer receiver, next := s would no longer make a copy.
	f.require(!slices.ContainsFunc(pass.Source.Effects.Of(method).Accesses, func(a effects.Access) bool {
		_, isSelected := a.Expr.(*ast.SelectorExpr)
		return a.Root != nil && a.Root.Kind() == types.RecvVar && a.Path == nil && !isSelected
	}))
	f.insert(ast.Unparen(method.Recv.List[0].Type).Pos(), "*")
	for _, c := range f.ofType(system.Type()) {
		f.require(f.allowsPointer(c, pass.Source.Effects.Body(constructor)))
	}
	return f.done("Make the receiver a pointer")
}

// ofType returns the expressions that are t, or a value of it, with any type arguments. Generated files are left out.
func (f *fix) ofType(t types.Type) (all []inspector.Cursor) {
	origin := func(t types.Type) types.Type {
		if named, ok := types.Unalias(t).(*types.Named); ok {
			return named.Origin()
		}
		return t
	}
	for c := range f.Root().Preorder() {
		if e, ok := c.Node().(ast.Expr); ok && origin(f.TypesInfo.Types[e].Type) == origin(t) && !marker.IsGenerated(f.Place(e).File) {
			all = append(all, c)
		}
	}
	return all
}

// allowsPointer reports whether a system's type or value still does the same with a pointer receiver, if need be
// after an edit. Most mentions of the type are harmless, since the values that come of them are judged where they are used.
func (f *fix) allowsPointer(c inspector.Cursor, constructor ast.Node) bool {
	inConstructor := func() bool {
		for fn := range c.Enclosing((*ast.FuncDecl)(nil), (*ast.FuncLit)(nil)) {
			return fn.Node() == constructor
		}
		return false
	}
	info, e := f.TypesInfo, c.Node().(ast.Expr)
	tv := info.Types[e]
	switch parent := c.Parent().Node().(type) {
	case *ast.ParenExpr, *ast.StarExpr:
		return true
	case *ast.Field:
		switch c.Parent().Parent().ParentEdgeKind() {
		case edge.StructType_Fields:
			return parent.Names != nil // an embedding struct would lose the method too
		case edge.FuncType_Results:
			return inConstructor()
		}
		return true
	case *ast.IndexExpr:
		// frame.After[T] and frame.Of[T] ask nothing of T's methods.
		sel, ok := parent.X.(*ast.SelectorExpr)
		return tv.IsType() && (parent.X == e || ok && info.Uses[sel.Sel] != nil && info.Uses[sel.Sel].Pkg().Path() == runtimeapi.Frame)
	case *ast.IndexListExpr:
		return parent.X == e
	case *ast.UnaryExpr:
		return parent.Op == token.AND
	case *ast.SelectorExpr:
		sel := info.Selections[parent]
		return tv.Addressable() || sel != nil && sel.Kind() == types.FieldVal
	case *ast.AssignStmt:
		i := slices.Index(parent.Rhs, e)
		return i < 0 || len(parent.Lhs) == len(parent.Rhs) && types.Identical(info.TypeOf(parent.Lhs[i]), tv.Type)
	case *ast.ValueSpec:
		return tv.IsType() || parent.Type == nil
	case *ast.ReturnStmt:
		return inConstructor()
	case *ast.CallExpr, *ast.CompositeLit:
		return tv.IsType() || f.takeAddress(c)
	}
	return false
}

// takeAddress turns T{} into &T{}, and reports whether that is an argument or an element of type frame.System.
func (f *fix) takeAddress(c inspector.Cursor) bool {
	var wanted types.Type
	switch parent := c.Parent().Node().(type) {
	case *ast.CallExpr:
		sig, _ := f.TypesInfo.TypeOf(parent.Fun).(*types.Signature)
		wanted = effects.ParameterType(sig, c.ParentEdgeIndex())
	case *ast.CompositeLit:
		if slice, ok := f.TypesInfo.TypeOf(parent).(*types.Slice); ok {
			wanted = slice.Elem()
		}
	}
	f.insert(c.Node().Pos(), "&")
	_, literal := c.Node().(*ast.CompositeLit)
	return literal && runtimeapi.Is(wanted, runtimeapi.Frame, "System")
}
