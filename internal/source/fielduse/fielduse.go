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
	Changed                 // a part of it is written: an element, a field, or by a method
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
	r := &reader{Uses{map[*types.Var]Use{}, map[string]bool{}}, info, map[ast.Expr]bool{}}
	for _, root := range roots {
		for n := range ast.Preorder(root) {
			r.node(n)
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
		if fn, ok := typeutil.Callee(r.info, n).(*types.Builtin); ok && len(n.Args) > 0 && (fn.Name() == "delete" || fn.Name() == "clear") {
			r.write(n.Args[0], Changed)
		}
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
		r.write(e.X, Changed)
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
