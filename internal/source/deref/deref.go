// Package deref finds the pointers, interfaces, functions and maps that a
// function is certain to use in a way that panics if they are nil.
package deref

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/source/fielduse"
	"github.com/vixvet/vixvet/internal/source/importpath"
)

// A Use panics if its subject is nil.
type Use struct {
	Subject *types.Var // a field, of whichever value; or a parameter or receiver
	How     string     // "calls it"
}

// A Finder finds the uses that each call of a function is certain to make.
type Finder struct {
	info          *types.Info
	bodies        Bodies
	needsReceiver func(*types.Func) bool
	found         map[*ast.FuncDecl][]Use
}

// NewFinder returns one for a package. needsReceiver tells which pointer methods
// of other packages are certain to dereference their receiver.
func NewFinder(info *types.Info, all Bodies, needsReceiver func(*types.Func) bool) *Finder {
	return &Finder{info, all, needsReceiver, map[*ast.FuncDecl][]Use{}}
}

// In returns the uses that a function makes, itself or through the package's others.
func (f *Finder) In(decl *ast.FuncDecl) []Use {
	if _, ok := f.found[decl]; !ok {
		f.found[decl] = nil // for a recursive call
		f.found[decl] = f.walk(decl, nil).made
	}
	return f.found[decl]
}

// NeedsReceiver reports whether a method of the package is certain to dereference its receiver.
// It reads only as far as the first such use, which is mostly in the first statement.
func (f *Finder) NeedsReceiver(method *types.Func) bool {
	receiver := method.Signature().Recv()
	return f.bodies[method] != nil && f.walk(f.bodies[method], receiver).uses(receiver)
}

func (f *Finder) walk(decl *ast.FuncDecl, until *types.Var) *straightLine {
	w := &straightLine{Finder: f, reassigned: map[types.Object]bool{}, copies: map[*types.Var]*types.Var{}}
	for _, s := range decl.Body.List {
		if w.noteReassigned(s); !w.statement(s) || w.uses(until) {
			break
		}
	}
	return w
}

// noteReassigned notes the variables that may not keep their first value once s has begun.
func (w *straightLine) noteReassigned(s ast.Stmt) {
	note := func(targets ...ast.Expr) {
		for _, e := range targets {
			if id, ok := ast.Unparen(e).(*ast.Ident); ok {
				w.reassigned[w.info.Uses[id]] = true
			}
		}
	}
	for n := range ast.Preorder(s) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			note(n.Lhs...)
		case *ast.RangeStmt:
			note(n.Key, n.Value)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				note(n.X)
			}
		case *ast.SelectorExpr:
			if sel := w.info.Selections[n]; sel != nil && hasPointerReceiver(sel) && !fielduse.IsPointer(sel.Recv()) {
				note(n.X)
			}
		}
	}
}

func hasPointerReceiver(sel *types.Selection) bool {
	fn, ok := sel.Obj().(*types.Func)
	return ok && fn.Signature().Recv() != nil && fielduse.IsPointer(fn.Signature().Recv().Type())
}

// A straightLine walks the part of a function that runs in every call.
type straightLine struct {
	*Finder
	reassigned map[types.Object]bool
	copies     map[*types.Var]*types.Var // f := s.forest makes f a copy of forest
	made       []Use
}

// statement walks s, and reports whether what follows it is certain to run.
func (w *straightLine) statement(s ast.Stmt) bool {
	switch s := s.(type) {
	case nil:
		return true
	case *ast.BlockStmt:
		return !slices.ContainsFunc(s.List, func(s ast.Stmt) bool { return !w.statement(s) })
	case *ast.LabeledStmt:
		return w.statement(s.Stmt)
	case *ast.IfStmt:
		w.header(s.Init, s.Cond)
	case *ast.SwitchStmt:
		w.header(s.Init, s.Tag)
	case *ast.TypeSwitchStmt:
		w.header(s.Init, s.Assign)
	case *ast.ForStmt:
		w.header(s.Init, s.Cond)
	case *ast.RangeStmt:
		// The length of an array is known without looking at it.
		if _, ok := w.underlying(s.X).(*types.Array); !ok && !fielduse.IsPointer(w.underlying(s.X)) || s.Value != nil {
			w.evaluate(s.X)
		}
	case *ast.DeferStmt:
		// It may recover, unless it is something like mu.Unlock().
		fn := typeutil.StaticCallee(w.info, s.Call)
		return fn != nil && fn.Pkg() != nil && importpath.Standard(fn.Pkg().Path())
	case *ast.SelectStmt, *ast.GoStmt:
	case *ast.IncDecStmt:
		w.evaluate(s)
		w.store(s.X)
	case *ast.AssignStmt:
		w.evaluate(s)
		for i, lhs := range s.Lhs {
			w.store(lhs)
			id, _ := lhs.(*ast.Ident)
			if v, ok := w.info.Defs[id].(*types.Var); ok && len(s.Lhs) == len(s.Rhs) {
				w.copies[v] = w.subject(s.Rhs[i])
			}
		}
	default:
		w.evaluate(s)
	}
	return !w.mayLeave(s)
}

func (w *straightLine) header(init ast.Stmt, rest ast.Node) {
	if w.statement(init) && rest != nil {
		w.evaluate(rest)
	}
}

// mayLeave reports whether s may end the function, jump, or never end.
func (w *straightLine) mayLeave(s ast.Stmt) (leaves bool) {
	ast.Inspect(s, func(n ast.Node) bool {
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.ReturnStmt, *ast.DeferStmt:
			leaves = true
		case *ast.BranchStmt:
			leaves = leaves || n.Tok == token.GOTO
		case *ast.ForStmt:
			leaves = leaves || n.Cond == nil
		case *ast.CallExpr:
			leaves = leaves || typeutil.Callee(w.info, n) == types.Universe.Lookup("panic")
		}
		return !leaves
	})
	return leaves
}

// evaluate notes the dereferences in the expressions below n.
func (w *straightLine) evaluate(n ast.Node) {
	ast.Inspect(n, func(n ast.Node) bool {
		if e, ok := n.(ast.Expr); ok && w.info.Types[e].Value != nil {
			return false // a constant, such as the length of an array
		}
		switch n := n.(type) {
		case *ast.FuncLit:
			return false
		case *ast.BinaryExpr:
			if n.Op == token.LAND || n.Op == token.LOR {
				w.evaluate(n.X)
				return false
			}
		case *ast.StarExpr:
			w.note(w.subject(n.X), "dereferences it")
		case *ast.IndexExpr:
			if fielduse.IsPointer(w.underlying(n.X)) {
				w.note(w.subject(n.X), "dereferences it")
			}
		case *ast.SelectorExpr:
			w.selection(n)
		case *ast.CallExpr:
			w.call(n)
		}
		return true
	})
}

// store notes the write to a map, if target is an element of one.
func (w *straightLine) store(target ast.Expr) {
	if index, ok := ast.Unparen(target).(*ast.IndexExpr); ok {
		if _, ok := w.underlying(index.X).(*types.Map); ok {
			w.note(w.subject(index.X), "writes to the map")
		}
	}
}

func (w *straightLine) selection(e *ast.SelectorExpr) {
	sel := w.info.Selections[e]
	if sel == nil || sel.Kind() == types.MethodExpr {
		return
	}
	holders := w.holders(e, sel)
	for i, holder := range holders {
		// What a method is called on need not be looked into, unless it is copied for the call.
		switch method := sel.Kind() == types.MethodVal && i == len(holders)-1; {
		case holder == nil, method && hasPointerReceiver(sel):
		case types.IsInterface(holder.Type()):
			w.note(holder, "calls "+e.Sel.Name+" on it")
		case fielduse.IsPointer(holder.Type()):
			w.note(holder, "dereferences it")
		}
	}
}

// holders returns the subject of e.X, perhaps nil, and then the embedded fields
// through which e reaches what it names.
func (w *straightLine) holders(e *ast.SelectorExpr, sel *types.Selection) []*types.Var {
	path := fielduse.Path(sel)
	if sel.Kind() == types.FieldVal && len(path) > 0 {
		path = path[:len(path)-1]
	}
	return append([]*types.Var{w.subject(e.X)}, path...)
}

func (w *straightLine) call(call *ast.CallExpr) {
	if _, ok := w.underlying(call.Fun).(*types.Signature); ok {
		w.note(w.subject(call.Fun), "calls it")
	}
	var receiver *types.Var
	args := call.Args
	if e, ok := ast.Unparen(call.Fun).(*ast.SelectorExpr); ok && w.info.Selections[e] != nil {
		if sel := w.info.Selections[e]; sel.Kind() == types.MethodVal {
			holders := w.holders(e, sel)
			receiver = holders[len(holders)-1]
		} else {
			args = nil // T.M(x, ...) is too rare to follow
		}
	}
	fn, decl := w.bodies.CalledBy(w.info, call)
	if decl == nil {
		if method := typeutil.StaticCallee(w.info, call); method != nil && receiver != nil && fielduse.IsPointer(receiver.Type()) && w.needsReceiver(method.Origin()) {
			w.note(receiver, "calls "+method.Name()+" on it")
		}
		return
	}
	sig := fn.Signature()
	arguments := map[*types.Var]*types.Var{sig.Recv(): receiver}
	for i, arg := range args[:min(len(args), sig.Params().Len())] {
		arguments[sig.Params().At(i)] = w.subject(arg)
	}
	for _, d := range w.In(decl) {
		// In an interface, a nil pointer is no longer nil.
		if argument := arguments[d.Subject]; argument != nil && types.Identical(argument.Type(), d.Subject.Type()) {
			w.note(argument, "passes it to "+fn.Name())
		} else if d.Subject.IsField() {
			w.note(d.Subject, d.How)
		}
	}
}

// subject returns the field or parameter whose value e is, or nil.
func (w *straightLine) subject(e ast.Expr) *types.Var {
	switch e := ast.Unparen(e).(type) {
	case *ast.SelectorExpr:
		if field, ok := w.info.Uses[e.Sel].(*types.Var); ok && field.IsField() {
			return field.Origin()
		}
	case *ast.Ident:
		switch v, ok := w.info.Uses[e].(*types.Var); {
		case !ok, w.reassigned[v]:
		case v.Kind() == types.ParamVar, v.Kind() == types.RecvVar:
			return v
		default:
			return w.copies[v]
		}
	}
	return nil
}

func (w *straightLine) note(subject *types.Var, how string) {
	if subject != nil && !w.uses(subject) {
		w.made = append(w.made, Use{subject, how})
	}
}

func (w *straightLine) uses(subject *types.Var) bool {
	return slices.ContainsFunc(w.made, func(u Use) bool { return u.Subject == subject })
}

func (w *straightLine) underlying(e ast.Expr) types.Type {
	if t := w.info.TypeOf(e); t != nil {
		return t.Underlying()
	}
	return types.Typ[types.Invalid]
}
