package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"hash/crc32"
	"slices"
	"strings"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// Gameplay is all that is known of a package's code that does not wire, tests aside.
type Gameplay struct {
	Writes []ir.Class // the variables that it may change after they are made
	Reads  []ir.Class // the package-level variables that it uses
	Calls  []string   // the methods that it may call, or have called, through an interface
}

// effects is what one declaration may do, as far as its own syntax shows.
type effects struct {
	variables  []*types.Var // fields and package-level variables that it writes
	containers []types.Type // slices, arrays, maps and pointers that it writes through
	reads      []*types.Var
	calls      []*types.Func // methods of interfaces
	interfaces []types.Type  // those interfaces
}

// Gameplay sums up the code that does not wire.
func (u *Unit) Gameplay() Gameplay {
	var g Gameplay
	for _, s := range u.sources {
		if s.wires || s.test {
			continue
		}
		for _, v := range s.effects.variables {
			g.Writes = append(g.Writes, u.variableClass(v))
		}
		for _, t := range s.effects.containers {
			g.Writes = append(g.Writes, u.containerClass(t))
		}
		for _, v := range s.effects.reads {
			if u.Func(runtimeapi.NameOf(v)) != nil {
				g.Reads = append(g.Reads, u.variableClass(v))
			}
		}
		for _, method := range s.effects.calls {
			g.Calls = append(g.Calls, method.Name())
		}
	}
	slices.Sort(g.Writes)
	slices.Sort(g.Reads)
	slices.Sort(g.Calls)
	return Gameplay{slices.Compact(g.Writes), slices.Compact(g.Reads), slices.Compact(g.Calls)}
}

// Interfaces returns those through which any of the package's code, tests aside,
// may call a method with one of the given names, or have another package call it.
func (u *Unit) Interfaces(names []string) []types.Type {
	var all []types.Type
	for _, s := range u.sources {
		for i, method := range s.effects.calls {
			if !s.test && slices.Contains(names, method.Name()) {
				all = append(all, s.effects.interfaces[i])
			}
		}
	}
	return all
}

func (u *Unit) variableClass(v *types.Var) ir.Class {
	v = v.Origin()
	return u.class(v, func() string {
		if v.IsField() {
			return v.Id() + " " + string(typekey.Of(v.Type()))
		}
		return string(runtimeapi.NameOf(v))
	})
}

func (u *Unit) containerClass(t types.Type) ir.Class {
	t = core(t)
	if array, ok := t.(*types.Array); ok {
		t = types.NewSlice(array.Elem()) // as a slice may be cut from it
	}
	return u.class(t, func() string { return string(typekey.Of(t)) })
}

func (u *Unit) class(key any, name func() string) ir.Class {
	c, ok := u.classes[key]
	if !ok {
		c = ir.Class(crc32.ChecksumIEEE([]byte(name())))
		u.classes[key] = c
	}
	return c
}

func (u *Unit) noteEffects(e *effects, n ast.Node) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		for _, target := range n.Lhs {
			u.written(e, target)
		}
	case *ast.IncDecStmt:
		u.written(e, n.X)
	case *ast.RangeStmt:
		if n.Tok == token.ASSIGN {
			u.written(e, n.Key)
			u.written(e, n.Value)
		}
	case *ast.UnaryExpr:
		// A pointer to a struct leads only to writes of its fields, which are seen where they stand.
		if x, ok := isAddress(n); ok && !isA[*types.Struct](u.typeOf(x)) {
			u.written(e, x)
		}
	case *ast.SelectorExpr:
		sel := u.info.Selections[n]
		switch {
		case sel == nil || sel.Kind() == types.FieldVal:
		case types.IsInterface(sel.Obj().(*types.Func).Signature().Recv().Type()):
			e.call(sel.Obj().(*types.Func), sel.Recv())
		case hasPointerReceiver(sel) && !isA[*types.Pointer](sel.Recv()) && !isA[*types.Struct](sel.Recv()), runtimeapi.Is(sel.Recv(), "sync", "Once"):
			u.written(e, n.X)
		}
	case *ast.CallExpr:
		u.handed(e, n)
	}
}

func (e *effects) call(method *types.Func, through types.Type) {
	if !types.IsInterface(through) { // a struct that embeds it
		through = method.Signature().Recv().Type()
	}
	e.calls, e.interfaces = append(e.calls, method), append(e.interfaces, through)
}

func (u *Unit) written(e *effects, target ast.Expr) {
	switch target := ast.Unparen(target).(type) {
	case *ast.Ident:
		if v, ok := u.info.Uses[target].(*types.Var); ok && (v.IsField() || v.Kind() == types.PackageVar) {
			e.variables = append(e.variables, v)
		}
	case *ast.SelectorExpr:
		u.written(e, target.Sel)
	case *ast.IndexExpr:
		e.containers = append(e.containers, runtimeapi.Base(u.typeOf(target.X)))
	case *ast.StarExpr:
		e.containers = append(e.containers, u.typeOf(target.X))
		e.fieldsOf(u.typeOf(target), tableDepth, false)
	}
}

// fieldsOf notes a write of all that a variable of type t holds or, for
// reflection, of all that is exported and that it leads to.
func (e *effects) fieldsOf(t types.Type, depth int, reflection bool) {
	if depth == 0 {
		return
	}
	switch under := t.Underlying().(type) {
	case *types.Struct:
		for f := range under.Fields() {
			if !reflection || f.Exported() || f.Embedded() {
				e.variables = append(e.variables, f)
				e.fieldsOf(f.Type(), depth-1, reflection)
			}
		}
	case *types.Pointer, *types.Slice, *types.Map:
		if reflection {
			e.containers = append(e.containers, t)
			e.fieldsOf(elem(t), depth-1, true)
		}
	}
}

// handed notes what a call of code that has no summary may do with its arguments.
func (u *Unit) handed(e *effects, call *ast.CallExpr) {
	switch callee := typeutil.Callee(u.info, call).(type) {
	case *types.Builtin:
		if name := callee.Name(); (name == "delete" || name == "clear" || name == "copy") && len(call.Args) > 0 {
			e.containers = append(e.containers, u.typeOf(call.Args[0]))
		}
	case *types.Func:
		sig := callee.Signature()
		generic := sig.TypeParams().Len()+sig.RecvTypeParams().Len() > 0
		if len(call.Args) == 0 || callee.Pkg() == nil || callee.Pkg() == u.pass.Pkg && !generic || runtimeapi.OnlyReads(runtimeapi.NameOf(callee)) {
			return
		}
		decodes := strings.Contains(callee.Name(), "Unmarshal") || strings.Contains(callee.Name(), "Decode") || callee.Pkg().Path() == "reflect"
		for i, arg := range call.Args {
			t := u.typeOf(arg)
			if decodes {
				e.fieldsOf(t, tableDepth, true)
			}
			if isA[*types.Slice](t) || isA[*types.Map](t) {
				e.containers = append(e.containers, t)
			}
			if param := typeAt(sig.Params(), min(i, sig.Params().Len()-1)); param != nil {
				if iface, ok := param.Underlying().(*types.Interface); ok {
					for method := range iface.Methods() {
						e.call(method, param)
					}
				}
			}
		}
	}
}
