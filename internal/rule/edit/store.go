package edit

import (
	"go/ast"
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

// Store sets a field in the one literal, or new(T), that makes its system: a map to an
// empty one, and anything else to the constructor's parameter of its type, if the
// choice is clear. unset holds all the system's fields that nothing sets.
func Store(pass *rule.Pass, system *types.TypeName, field *types.Var, unset []*types.Var) *analysis.SuggestedFix {
	// A fix to one of several would end the finding, and not the mistake.
	makings := makingsOf(pass, system)
	if len(makings) != 1 || makings[0].ParentEdgeKind() == edge.SelectorExpr_X || !slices.Contains(runtimeapi.FieldsOf(system.Type()), field) {
		return nil
	}
	made := makings[0].Node()
	f := newFix(pass, made.Pos())
	value := ""
	for decl := range makings[0].Enclosing((*ast.FuncDecl)(nil)) {
		value = f.parameterFor(field, decl.Node().(*ast.FuncDecl), made)
		if value == "" && effects.Is[*types.Map](field.Type()) {
			value = f.visible(f.spell(field.Type()), made.Pos()) + "{}"
		} else {
			f.require(!slices.ContainsFunc(unset, func(rival *types.Var) bool { return rival != field && types.Identical(rival.Type(), field.Type()) }))
		}
	}
	f.require(value != "")

	text := field.Name() + ": " + value
	switch made := made.(type) {
	case *ast.CallExpr:
		f.require(f.comments(made.Pos(), made.End()) == nil)
		f.replace(made.Pos(), made.End(), "&"+types.ExprString(made.Args[0])+"{"+text+"}")
	case *ast.CompositeLit:
		f.require(!isUnkeyed(made))
		switch {
		case onOwnLines(f.Fset, made.Lbrace, made.Elts, made.Rbrace):
			f.after(made.Lbrace+1, "\n\t\t"+text+",")
		case len(made.Elts) > 0 || len(unset) > 1: // another fix may add to the same literal
			f.insert(made.Lbrace+1, text+", ")
		default:
			f.insert(made.Lbrace+1, text)
		}
	default:
		return nil
	}
	return f.done("Set " + field.Name() + " in the constructor")
}

// makingsOf returns each T{}, new(T) and var t T by which the package makes a system.
func makingsOf(pass *rule.Pass, system *types.TypeName) (all []inspector.Cursor) {
	info := pass.TypesInfo
	for c := range pass.Root().Preorder() {
		var made types.Type
		switch n := c.Node().(type) {
		case *ast.CompositeLit:
			made = runtimeapi.Base(info.TypeOf(n)) // in []*T{{}} it is a pointer
		case *ast.CallExpr:
			if len(n.Args) == 1 && info.Types[n.Args[0]].IsType() {
				made = info.TypeOf(n.Args[0])
			}
		case *ast.ValueSpec:
			if n.Values == nil {
				made = info.TypeOf(n.Type)
			}
		}
		if named, ok := types.Unalias(made).(*types.Named); ok && named.Obj() == system && !isAsserted(c) && (!pass.Place(c.Node()).InTest() || marker.InTest(pass.Fset, system.Pos())) {
			all = append(all, c)
		}
	}
	return all
}

// isAsserted matches a part of var _ frame.System = &T{}, which makes no T that anything can use.
func isAsserted(c inspector.Cursor) bool {
	for spec := range c.Enclosing((*ast.ValueSpec)(nil)) {
		spec := spec.Node().(*ast.ValueSpec)
		return spec.Names[0].Name == "_" && spec.Type != nil
	}
	return false
}

// parameterFor returns the name of the one parameter of decl that fits field and that is kept
// nowhere else, or "". It gives the parameter a name if it has none.
func (f *fix) parameterFor(field *types.Var, decl *ast.FuncDecl, made ast.Node) string {
	fn, ok := f.TypesInfo.Defs[decl.Name].(*types.Func)
	if iface, _ := field.Type().Underlying().(*types.Interface); !ok || iface != nil && iface.Empty() {
		return ""
	}
	params := fn.Signature().Params()
	fitting := slices.DeleteFunc(slices.Collect(params.Variables()), func(p *types.Var) bool {
		uses := slices.DeleteFunc(slices.Clone(f.Source.Effects.Of(decl).Accesses), func(a effects.Access) bool { return a.Root != p })
		kept := slices.ContainsFunc(uses, func(a effects.Access) bool { return a.Use&effects.Share != 0 && len(a.Path) == 0 })
		if kept || !types.AssignableTo(p.Type(), field.Type()) {
			return true
		}
		// A map that is only looked at may be meant for the field, or be a table to start from.
		f.require(len(uses) == 0 || !effects.Is[*types.Map](p.Type()))
		return false
	})
	if !f.require(len(fitting) < 2) || len(fitting) == 0 {
		return ""
	}
	param, name := fitting[0], variableName(field.Name(), marker.Words(string(f.slice(decl.Pos(), decl.End()))))
	_, seen := f.Pkg.Scope().Innermost(made.Pos()).LookupParent(param.Name(), made.Pos())
	switch {
	case seen == param:
		return param.Name()
	case param.Name() == "_":
		f.replace(param.Pos(), param.Pos()+1, name)
	case param.Name() == "" && params.Len() == 1: // or all the others would need names too
		f.insert(decl.Type.Params.List[0].Pos(), name+" ")
	default:
		f.failed = true
	}
	return name
}
