package lower

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// Export returns, sorted by name, the code that other packages may need: what
// wires, the helpers that they may call for a name, and all that these refer to.
func (u *Unit) Export() []*ir.Func {
	var funcs []*ir.Func
	seen := map[symbol.Name]bool{}
	var todo []symbol.Name
	for _, s := range slices.Concat(u.sources, u.promoted) {
		if s.wires || s.via != nil || u.offers(s) {
			todo = append(todo, s.name)
		}
	}
	for len(todo) > 0 {
		name := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if seen[name] || name.Package() != u.pass.Pkg.Path() {
			continue
		}
		seen[name] = true
		fn := u.Func(name)
		if fn == nil {
			continue
		}
		// A system's Update is often long, and no other package's wiring calls it.
		if fn.EachFrame {
			fn = u.outline(fn)
		}
		funcs = append(funcs, fn)
		for n := range fn.Code.All() {
			if n.Op == ir.Ref || n.Op == ir.Global {
				todo = append(todo, symbol.Name(n.Text))
			}
		}
	}
	slices.SortFunc(funcs, func(a, b *ir.Func) int { return cmp.Compare(a.Name, b.Name) })
	return funcs
}

// offers reports whether s, which does not wire, is something that wiring code
// in another package may well use.
func (u *Unit) offers(s *source) bool {
	if !s.obj.Exported() {
		return false
	}
	fn, ok := s.obj.(*types.Func)
	if !ok {
		return u.public(s) && s.node.(*ast.ValueSpec).Values != nil
	}
	sig := fn.Signature()
	returns := func(is func(types.Type) bool) bool { return sig.Results().Len() > 0 && is(sig.Results().At(0).Type()) }
	if recv := sig.Recv(); recv != nil {
		// A Name may be promoted into a module of another package.
		return isA[*types.Basic](recv.Type()) && returns(holdsNames) || isNaming(fn, recv.Type()) ||
			u.reaches && (fn.Name() == "Name" || runtimeapi.IsModule(recv.Type()))
	}
	if !u.public(s) || sig.TypeParams().Len() > 0 || sig.Results().Len() == 1 && returns(holdsNames) {
		return u.public(s)
	}
	if decl := s.node.(*ast.FuncDecl); u.endsInExit(decl) || returnsLiteral(decl) && returns(isA[*types.Basic]) {
		return true
	}
	takesFunc := slices.ContainsFunc(slices.Collect(sig.Params().Variables()), func(v *types.Var) bool {
		return isA[*types.Signature](v.Type())
	})
	return u.reaches && (takesFunc || returns(holdsNames) || returns(runtimeapi.Boots) ||
		sig.Params().Len() == 0 && returns(func(t types.Type) bool { return !refers(t) }))
}

// endsInExit matches a function whose last statement ends the program.
func (u *Unit) endsInExit(decl *ast.FuncDecl) bool {
	if n := len(decl.Body.List); n > 0 && decl.Type.Results == nil {
		if last, ok := decl.Body.List[n-1].(*ast.ExprStmt); ok {
			if call, ok := last.X.(*ast.CallExpr); ok {
				return u.exits(call)
			}
		}
	}
	return false
}

// outline reduces fn to a list of the wiring code that it refers to.
func (u *Unit) outline(fn *ir.Func) *ir.Func {
	short := *fn
	short.Opaque = true
	short.Code = &ir.Node{Op: ir.Block}
	for n := range fn.Code.All() {
		name := symbol.Name(n.Text)
		if n.Op == ir.Mention || n.Op == ir.Ref && (runtimeapi.InRuntime(name.Package()) || u.Wires(name)) {
			short.Code.Kids = append(short.Code.Kids, n)
		}
	}
	return &short
}

// Wires reports whether the code with the given name, of any package, may reach the runtime.
func (u *Unit) Wires(name symbol.Name) bool {
	if s := u.named[name]; s != nil {
		return s.wires
	}
	fn := u.imports.Func(name)
	return fn != nil && fn.Wires
}

// Inits returns the wiring code that runs before main, tests aside: variables, then init functions.
func (u *Unit) Inits() []symbol.Name {
	var variables, funcs []symbol.Name
	for _, s := range u.sources {
		switch spec, variable := s.node.(*ast.ValueSpec); {
		case !s.wires || s.test:
		case variable && spec.Values != nil:
			variables = append(variables, s.name)
		case s.isInit():
			funcs = append(funcs, s.name)
		}
	}
	return append(variables, funcs...)
}
