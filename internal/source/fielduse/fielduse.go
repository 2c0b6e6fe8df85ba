// Package fielduse tells what a package's code does with the fields of structs,
// whichever value they are fields of.
package fielduse

import (
	"go/ast"
	"go/token"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// A Use is a set of things that are done with a field.
type Use uint8

// The uses.
const (
	Read    Use = 1 << iota // its value is needed
	Set                     // it may get a value: by a literal, an assignment, or through its address
	Changed                 // a part of it is written: an element, a field, or by a function that it is handed to
	Tested                  // it is compared with nil
	Indexed                 // an element of it is asked for
	Sent                    // something is sent on it
)

// Uses is what some code does with fields.
type Uses struct {
	fields map[*types.Var]Use
	names  map[string]bool // of what may be fields, but did not type-check
}

// Has reports whether field has any of the given uses. Half-typed code that
// names the field may set it.
func (u *Uses) Has(field *types.Var, use Use) bool {
	return u.fields[field.Origin()]&use != 0 || use&Set != 0 && u.names[field.Name()]
}

// In returns the uses in the code below the roots.
func In[N ast.Node](info *types.Info, roots ...N) *Uses {
	r := &reader{
		Uses:        Uses{fields: map[*types.Var]Use{}, names: map[string]bool{}},
		info:        info,
		overwritten: map[ast.Expr]bool{},
		arguments:   map[*types.Var][]ast.Expr{},
	}
	for _, root := range roots {
		for n := range ast.Preorder(root) {
			r.node(n)
		}
	}
	// To write an element of a parameter is to write one of each argument.
	for i := 0; i < len(r.filled); i++ {
		arguments := r.arguments[r.filled[i]]
		delete(r.arguments, r.filled[i])
		for _, e := range arguments {
			r.writeElement(e)
		}
	}
	return &r.Uses
}

// Path returns the fields that a selection passes through: those embedded, and
// last the one that it names, unless that is a method.
func Path(sel *types.Selection) []*types.Var {
	if sel == nil || sel.Kind() == types.MethodExpr {
		return nil
	}
	indices := sel.Index()
	if sel.Kind() == types.MethodVal {
		indices = indices[:len(indices)-1]
	}
	var path []*types.Var
	t := sel.Recv()
	for _, i := range indices {
		s := StructOf(t)
		if s == nil {
			return nil
		}
		path, t = append(path, s.Field(i).Origin()), s.Field(i).Type()
	}
	return path
}

// StructOf returns the struct that t is or points to, or nil.
func StructOf(t types.Type) *types.Struct {
	if t == nil {
		return nil
	}
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	s, _ := t.Underlying().(*types.Struct)
	return s
}

// IsPointer reports whether t's values are pointers.
func IsPointer(t types.Type) bool {
	_, ok := t.Underlying().(*types.Pointer)
	return ok
}

type reader struct {
	Uses
	info        *types.Info
	overwritten map[ast.Expr]bool // the left sides of plain assignments, which are not read

	arguments map[*types.Var][]ast.Expr // what is passed for each parameter and receiver
	filled    []*types.Var              // the variables of which an element is written
}

func (r *reader) node(n ast.Node) {
	switch n := n.(type) {
	case *ast.SelectorExpr:
		r.selector(n)
	case *ast.CompositeLit:
		r.literal(n)
	case *ast.AssignStmt:
		for i, lhs := range n.Lhs {
			r.overwritten[ast.Unparen(lhs)] = n.Tok == token.ASSIGN
			if len(n.Lhs) != len(n.Rhs) || !r.isNil(n.Rhs[i]) {
				r.write(lhs, Set)
			}
		}
	case *ast.IncDecStmt:
		r.write(n.X, Set)
	case *ast.RangeStmt:
		r.write(n.Key, Set)
		r.write(n.Value, Set)
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			r.write(n.X, Set)
		}
	case *ast.CallExpr:
		r.call(n)
	case *ast.BinaryExpr:
		if r.isNil(n.Y) {
			r.mark(n.X, Tested)
		} else if r.isNil(n.X) {
			r.mark(n.Y, Tested)
		}
	case *ast.SwitchStmt:
		r.mark(n.Tag, Tested) // a case may be nil
	case *ast.IndexExpr:
		r.mark(n.X, Indexed)
	case *ast.SendStmt:
		r.mark(n.Chan, Sent)
	}
}

func (r *reader) isNil(e ast.Expr) bool { return r.info.Types[e].IsNil() }

func (r *reader) call(call *ast.CallExpr) {
	switch fn := typeutil.Callee(r.info, call).(type) {
	case *types.Builtin:
		if len(call.Args) > 0 && (fn.Name() == "delete" || fn.Name() == "clear") {
			r.writeElement(call.Args[0])
		}
	case *types.Func:
		sig := fn.Origin().Signature()
		if e, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && sig.Recv() != nil {
			r.arguments[sig.Recv()] = append(r.arguments[sig.Recv()], e)
		}
		for i, arg := range call.Args[:min(len(call.Args), sig.Params().Len())] {
			r.arguments[sig.Params().At(i)] = append(r.arguments[sig.Params().At(i)], arg)
		}
	}
}

func (r *reader) selector(e *ast.SelectorExpr) {
	sel := r.info.Selections[e]
	if sel == nil {
		if r.info.Uses[e.Sel] == nil {
			r.names[e.Sel.Name] = true
		}
		return
	}
	path := Path(sel)
	for i, field := range path {
		if i < len(path)-1 || !r.overwritten[e] {
			r.fields[field] |= Read
		}
	}
	method, ok := sel.Obj().(*types.Func)
	if !ok || sel.Kind() != types.MethodVal {
		return
	}
	holder := sel.Recv()
	if len(path) > 0 {
		holder = path[len(path)-1].Type()
	}
	_, isMap := holder.Underlying().(*types.Map)
	switch sig := method.Signature(); {
	case sig.Recv() != nil && IsPointer(sig.Recv().Type()) && !IsPointer(holder):
		r.write(e, Set|Changed) // it is handed the address
	case isMap && sig.Results().Len() == 0:
		r.write(e, Changed)
	}
}

func (r *reader) literal(lit *ast.CompositeLit) {
	s := StructOf(r.info.TypeOf(lit))
	for i, elt := range lit.Elts {
		pair, keyed := elt.(*ast.KeyValueExpr)
		if !keyed {
			if s != nil && i < s.NumFields() && !r.isNil(elt) {
				r.fields[s.Field(i).Origin()] |= Set
			}
		} else if key, ok := pair.Key.(*ast.Ident); ok && !r.isNil(pair.Value) {
			switch obj := r.info.Uses[key].(type) {
			case *types.Var:
				r.fields[obj.Origin()] |= Set
			case nil:
				r.names[key.Name] = true
			}
		}
	}
}

// mark gives a use to the field that e selects, if it does.
func (r *reader) mark(e ast.Expr, use Use) {
	if e, ok := ast.Unparen(e).(*ast.SelectorExpr); ok {
		if field, ok := r.info.Uses[e.Sel].(*types.Var); ok && field.IsField() {
			r.fields[field.Origin()] |= use
		}
	}
}

// write gives a use to the field that e selects, and marks those that hold e as Changed.
func (r *reader) write(e ast.Expr, use Use) {
	switch e := ast.Unparen(e).(type) {
	case *ast.IndexExpr:
		r.writeElement(e.X)
	case *ast.SelectorExpr:
		path := Path(r.info.Selections[e])
		for i := len(path) - 1; i >= 0; i-- {
			if use == Changed && IsPointer(path[i].Type()) {
				return // what it points to is no part of it
			}
			r.fields[path[i]] |= use
			use = Changed
		}
		r.write(e.X, use)
	}
}

// writeElement notes a write to an element of e, which any copy of a map shares.
func (r *reader) writeElement(e ast.Expr) {
	r.write(e, Changed)
	for {
		switch root := ast.Unparen(e).(type) {
		case *ast.SelectorExpr:
			e = root.X
		case *ast.Ident:
			if v, ok := r.info.Uses[root].(*types.Var); ok {
				r.filled = append(r.filled, v)
			}
			return
		default:
			return
		}
	}
}
