package effects

import (
	"go/ast"
	"go/token"
	"go/types"
	"math"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/source/library"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// A scanner fills in a summary. It goes through the syntax in source order, and each
// node says what it does with its operands before the scanner gets to them.
type scanner struct {
	*Package
	*Summary

	roles map[ast.Expr]role // of the operands that are not merely read

	// The source up to each of these positions may not run, may run again or later, or is a function literal.
	optional, repeated, literal token.Pos

	leaves token.Pos // the end of the first statement that may leave the function
}

// A role is what a statement or a call does with one of its operands.
type role struct {
	use Use
	in  ast.Node
}

func (p *Package) scan(code ast.Node) *Summary {
	s := &scanner{Package: p, Summary: &Summary{Accesses: p.scratch[:0], Origins: map[*types.Var][]ast.Expr{}}, roles: map[ast.Expr]role{}, leaves: math.MaxInt32}
	ast.PreorderStack(code, nil, func(n ast.Node, stack []ast.Node) bool {
		if len(stack) > 0 {
			parent := stack[len(stack)-1]
			if sel, ok := parent.(*ast.SelectorExpr); ok && sel.Sel == n {
				return false
			}
			s.control(n, parent)
		}
		if e, ok := n.(ast.Expr); ok {
			if known := p.info.Types[e]; known.IsType() || known.Value != nil {
				return false // len(array) looks at no variable
			}
		}
		s.statement(n, stack)
		return s.expression(n)
	})
	p.scratch, s.Accesses = s.Accesses, slices.Concat(s.Accesses)
	return s.Summary
}

// control notes whether n, a part of parent, runs once in every call.
func (s *scanner) control(n, parent ast.Node) {
	var optional, repeated bool
	switch parent := parent.(type) {
	case *ast.IfStmt:
		optional = n == parent.Body || n == parent.Else
	case *ast.CaseClause, *ast.CommClause:
		optional = true
	case *ast.BinaryExpr:
		optional = n == parent.Y && (parent.Op == token.LAND || parent.Op == token.LOR)
	case *ast.ForStmt:
		optional, repeated = n == parent.Body || n == parent.Post, n != parent.Init
	case *ast.RangeStmt:
		optional, repeated = n != parent.X, n != parent.X
	case *ast.FuncLit, *ast.DeferStmt, *ast.GoStmt:
		optional, repeated = true, true
	}
	if optional {
		s.optional = max(s.optional, n.End())
	}
	if repeated {
		s.repeated = max(s.repeated, n.End())
	}
}

// leave notes that what follows n may not run, or may not panic.
func (s *scanner) leave(n ast.Node) {
	if n.Pos() >= s.literal {
		s.leaves = min(s.leaves, n.End())
	}
}

func (s *scanner) timing(n ast.Node) Timing {
	return Timing{s.optional <= n.Pos() && n.Pos() < s.leaves, n.Pos() < s.repeated, n.Pos() < s.literal}
}

// cast gives an operand its role. With no use, it makes no access of its own.
func (s *scanner) cast(e ast.Expr, use Use, in ast.Node) {
	if e != nil {
		s.roles[ast.Unparen(e)] = role{use, in}
	}
}

func (s *scanner) statement(n ast.Node, stack []ast.Node) {
	switch n := n.(type) {
	case *ast.AssignStmt:
		s.assignment(n, n.Lhs, n.Tok, n.Rhs)
	case *ast.ValueSpec:
		for i, name := range n.Names {
			s.cast(name, 0, nil)
			if n.Values != nil {
				s.assignment(n, []ast.Expr{name}, token.VAR, n.Values[min(i, len(n.Values)-1):])
			}
		}
	case *ast.IncDecStmt:
		s.cast(n.X, Add, n)
	case *ast.RangeStmt:
		if n.Value == nil && Is[*types.Array](runtimeapi.Base(s.TypeOf(n.X))) {
			s.cast(n.X, 0, nil) // the length of an array is known without looking at it
		}
		s.cast(n.Key, Assign, n.Key)
		s.cast(n.Value, Assign, n.Value)
		s.origin(n.Value, &ast.IndexExpr{X: n.X, Index: n.X})
		s.Waits = s.Waits || Is[*types.Chan](s.TypeOf(n.X))
	case *ast.SwitchStmt:
		s.cast(n.Tag, Read|Test, n.Tag) // a case may be nil
	case *ast.TypeSwitchStmt:
		if assign, ok := n.Assign.(*ast.AssignStmt); ok {
			for _, clause := range n.Body.List {
				if v, ok := s.info.Implicits[clause].(*types.Var); ok {
					s.Origins[v] = assign.Rhs
				}
			}
		}
	case *ast.SendStmt:
		s.cast(n.Chan, Read|Send, n)
		s.share(n.Value, n)
		if channel, ok := s.TypeOf(n.Chan).Underlying().(*types.Chan); ok {
			s.box(n.Value, channel.Elem())
		}
		s.Waits = true
	case *ast.GoStmt:
		s.Waits = true
	case *ast.ReturnStmt:
		declared := s.resultsOf(stack)
		for i, result := range n.Results {
			s.share(result, n)
			if i < declared.Len() {
				s.box(result, declared.At(i).Type())
			}
		}
		if n.Pos() >= s.literal {
			s.Returns = append(s.Returns, n)
		}
		s.leave(n)
	case *ast.DeferStmt:
		// Only a function of the user's can recover.
		if fn := typeutil.StaticCallee(s.info, n.Call); fn == nil || s.isOwn(fn) {
			s.leave(n)
		}
	case *ast.BranchStmt:
		if n.Tok == token.GOTO {
			s.leave(n)
			for i := range s.Accesses { // it may lead back
				s.Accesses[i].Repeats = true
			}
		}
	case *ast.ForStmt:
		if n.Cond == nil {
			s.leave(n)
		}
	}
}

// resultsOf returns the results of the innermost function among some enclosing nodes, or nil.
func (s *scanner) resultsOf(stack []ast.Node) *types.Tuple {
	for _, n := range slices.Backward(stack) {
		if decl, ok := n.(*ast.FuncDecl); ok {
			n = decl.Name
		}
		if e, ok := n.(ast.Expr); ok {
			if sig, ok := s.TypeOf(e).(*types.Signature); ok {
				return sig.Results()
			}
		}
	}
	return nil
}

func (s *scanner) assignment(in ast.Node, targets []ast.Expr, op token.Token, values []ast.Expr) {
	for i, target := range targets {
		value, use := values[min(i, len(values)-1)], Assign
		switch {
		case op == token.SUB_ASSIGN, op == token.ADD_ASSIGN && types.ConvertibleTo(s.TypeOf(target), types.Typ[types.Float64]):
			use = Add
		case op == token.VAR:
			use = Init
		case op != token.ASSIGN && op != token.DEFINE:
			use = Read | Assign
		case s.info.Types[value].IsNil():
			use = Reset
		}
		s.cast(target, use, in)
		s.box(value, s.TypeOf(target))
		if !s.origin(target, value) {
			s.share(value, in)
		}
	}
}

// origin notes that target gets a value, and reports whether target is a local variable.
func (s *scanner) origin(target, value ast.Expr) bool {
	id, _ := target.(*ast.Ident)
	v, ok := s.info.ObjectOf(id).(*types.Var)
	if !ok || v.Kind() == types.PackageVar {
		return false
	}
	s.Origins[v] = append(s.Origins[v], value)
	return true
}

// share notes that a copy of e's value goes where the summary does not follow it.
func (s *scanner) share(e ast.Expr, in ast.Node) {
	if Refers(s.TypeOf(e)) {
		s.cast(e, Read|Share, in)
		s.Flows = append(s.Flows, Flow{ast.Unparen(e), in})
	}
}

// box notes that e's value is stored as a to. From an empty interface it may get anywhere.
func (s *scanner) box(e ast.Expr, to types.Type) {
	if iface, ok := to.Underlying().(*types.Interface); ok && iface.NumMethods() == 0 && !types.IsInterface(s.TypeOf(e)) {
		s.hand(s.TypeOf(e))
	}
}

func (s *scanner) hand(t types.Type) {
	if Refers(t) && !slices.Contains(s.Handed, t) {
		s.Handed = append(s.Handed, t)
	}
}

// expression notes what n does if it is one, and reports whether to look at its parts.
func (s *scanner) expression(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.FuncLit:
		s.literal, s.Literals = max(s.literal, n.End()), append(s.Literals, n)
	case *ast.Field:
		return false // it declares a parameter
	case *ast.BinaryExpr:
		if s.info.Types[n.X].IsNil() || s.info.Types[n.Y].IsNil() {
			s.cast(n.X, Read|Test, n)
			s.cast(n.Y, Read|Test, n)
		} else if _, generic := types.Unalias(s.TypeOf(n.X)).(*types.TypeParam); generic {
			s.cast(n.X, Read|Probe, n)
			s.cast(n.Y, Read|Probe, n)
		}
	case *ast.UnaryExpr:
		if n.Op == token.AND {
			s.cast(n.X, Lend, s.roleOf(n).in)
		}
		s.Waits = s.Waits || n.Op == token.ARROW
	case *ast.SliceExpr:
		r := s.roleOf(n)
		if Is[*types.Array](s.TypeOf(n.X)) {
			r.use = Lend
		}
		if r.use&Share != 0 && n.High != nil && !n.Slice3 && Is[*types.Slice](s.TypeOf(n)) {
			s.Lent = append(s.Lent, s.TypeOf(n))
		}
		s.cast(n.X, r.use, r.in)
	case *ast.TypeAssertExpr:
		r := s.roleOf(n)
		s.cast(n.X, r.use|Read, r.in)
	case *ast.CompositeLit:
		s.composite(n)
	case *ast.CallExpr:
		s.call(n)
	case *ast.Ident:
		s.operand(n, nil)
	case *ast.SelectorExpr:
		s.operand(n, n.X)
	case *ast.IndexExpr:
		s.operand(n, n.X)
	case *ast.StarExpr:
		s.operand(n, n.X)
	}
	return true
}

func (s *scanner) roleOf(e ast.Expr) role {
	r, ok := s.roles[e]
	if !ok {
		return role{Read, e}
	}
	delete(s.roles, e)
	return r
}

// operand notes the use of e, which is a name, or a step from inner.
func (s *scanner) operand(e, inner ast.Expr) {
	r := s.roleOf(e)
	if s.info.Instances[nameIn(inner)].Type != nil && Is[*types.Signature](s.TypeOf(e)) {
		s.cast(inner, r.use, r.in) // it is f[T]
		return
	}
	s.cast(inner, 0, nil) // the access to e stands for it
	if r.use == 0 {
		return
	}
	if fn, ok := s.info.Uses[nameIn(e)].(*types.Func); ok {
		s.function(fn, e, &ast.CallExpr{Fun: e, Rparen: e.End() - 1}, false)
		return
	}
	s.note(s.PlaceOf(e), r, e)
}

// nameIn returns the name with which e ends, or nil.
func nameIn(e ast.Expr) *ast.Ident {
	if sel, ok := e.(*ast.SelectorExpr); ok {
		return sel.Sel
	}
	name, _ := e.(*ast.Ident)
	return name
}

// note adds an access, after a read of each pointer, slice and map on the way to it.
func (s *scanner) note(at Place, r role, e ast.Expr) {
	if at.Root == nil && at.Path == nil {
		return
	}
	for i, step := range at.Path {
		if !step.IsIndirect() {
			continue
		}
		use := Read | Index
		if Is[*types.Pointer](step.Of) {
			use = Read | Need
		} else if _, deletes := r.in.(*ast.CallExpr); Is[*types.Map](step.Of) && r.use&Write != 0 && i == len(at.Path)-1 && !deletes {
			use |= Need
		}
		s.Accesses = append(s.Accesses, Access{Place{Root: at.Root, From: at.From, Path: at.Path[:i]}, e, e, use, s.timing(e)})
	}
	if at.Addr {
		at.Addr, r.use = false, Lend
	}
	if r.in == nil { // it is the operand of a step, as in x.(T).f
		r.in = e
	}
	s.Accesses = append(s.Accesses, Access{at, e, r.in, r.use, s.timing(e)})
}

func (s *scanner) composite(lit *ast.CompositeLit) {
	t := runtimeapi.Base(s.TypeOf(lit)).Underlying()
	for i, value := range lit.Elts {
		var field *types.Var
		fields, isStruct := t.(*types.Struct)
		if pair, ok := value.(*ast.KeyValueExpr); ok {
			if value = pair.Value; isStruct {
				field = s.PlaceOf(pair.Key).Root
				s.cast(pair.Key, 0, nil)
			}
		} else if isStruct && i < fields.NumFields() {
			field = fields.Field(i)
		}
		s.share(value, lit)
		if container, ok := t.(interface{ Elem() types.Type }); ok {
			s.box(value, container.Elem())
		}
		if field != nil && !s.info.Types[value].IsNil() {
			s.box(value, field.Type())
			s.note(Place{Root: fresh, Path: []Step{{Field: field.Origin(), In: runtimeapi.Base(s.TypeOf(lit))}}}, role{Init, lit}, value)
		}
	}
}

func (s *scanner) call(call *ast.CallExpr) {
	r := s.roleOf(call)
	switch callee := typeutil.Callee(s.info, call).(type) {
	case *types.Builtin:
		s.builtin(callee.Name(), call, r)
	case *types.Func:
		s.cast(call.Fun, 0, nil)
		s.function(callee, call.Fun, call, true)
	default:
		if s.info.Types[call.Fun].IsType() && len(call.Args) == 1 {
			s.cast(call.Args[0], r.use, r.in)
			s.box(call.Args[0], s.TypeOf(call))
			if from, to := runtimeapi.Base(s.TypeOf(call.Args[0])), runtimeapi.Base(s.TypeOf(call)); Is[*types.Struct](from) && Is[*types.Struct](to) {
				s.Converted = append(s.Converted, from, to)
			}
			return
		}
		s.cast(call.Fun, Read|Need, call)
		s.function(nil, call.Fun, call, true)
	}
}

func (s *scanner) builtin(name string, call *ast.CallExpr, result role) {
	switch {
	case name == "panic":
		s.Panics = true
		s.leave(call)
	case name == "recover":
		s.Panics = true
	case len(call.Args) == 0:
	case name == "len" && Is[*types.Map](s.TypeOf(call.Args[0])):
		s.cast(call.Args[0], Read|Probe, call)
	case name == "append":
		s.cast(call.Args[0], result.use, result.in)
		if s.isCut(call.Args[0]) {
			s.note(s.PlaceOf(call.Args[0]).Then(Step{Of: s.TypeOf(call.Args[0])}), role{Assign, call}, call.Args[0])
		}
		for _, arg := range call.Args[1:] {
			if slice, ok := s.TypeOf(call).Underlying().(*types.Slice); ok && Refers(slice.Elem()) {
				s.share(arg, call)
				s.box(arg, slice.Elem())
			}
		}
	case name == "close", name == "print", name == "println":
		s.Waits = true
	case name == "clear", name == "copy", name == "delete":
		s.note(s.PlaceOf(call.Args[0]).Then(Step{Of: s.TypeOf(call.Args[0])}), role{Assign, call}, call.Args[0])
	}
}

// isCut reports whether e is x[:i], or a local variable that is given that. To append to it overwrites the elements of x.
func (s *scanner) isCut(e ast.Expr) bool {
	return slices.ContainsFunc(append([]ast.Expr{e}, s.Origins[s.PlaceOf(e).Root]...), func(e ast.Expr) bool {
		cut, ok := ast.Unparen(e).(*ast.SliceExpr)
		return ok && cut.High != nil && !cut.Slice3
	})
}

// function notes a call of fn, which is nil for a function value. Unless it is called at once, it is only mentioned.
func (s *scanner) function(fn *types.Func, name ast.Expr, call *ast.CallExpr, now bool) {
	c := Call{Func: fn, Expr: call, Timing: s.timing(name)}
	c.Always, c.Repeats = c.Always && now, c.Repeats || !now

	var effect library.Effect
	if fn != nil {
		effect = library.Of(runtimeapi.NameOf(fn))
	}
	unknown := fn != nil && !s.isOwn(fn) && !effect.OnlyReads()
	if e, ok := ast.Unparen(name).(*ast.SelectorExpr); ok && fn != nil && s.info.Selections[e] != nil {
		sel, use := s.info.Selections[e], Read|Share
		if receiver := fn.Signature().Recv().Type(); types.IsInterface(receiver) {
			c.Through, use = receiver, Read|Need
			if types.IsInterface(sel.Recv()) {
				c.Through = sel.Recv()
			}
		} else if now && fn.Pkg() != s.pkg && Is[*types.Pointer](receiver) && s.imports.NeedsReceiver(runtimeapi.NameOf(fn)) {
			use |= Need
		}
		if sel.Kind() == types.MethodVal {
			c.Args = []Place{s.selected(e.X, sel)}
			s.note(c.Args[0], role{use, call}, e)
			if unknown {
				s.expose(c.Args[0], fn.Signature().Recv().Type(), e, call)
			}
		}
	}
	sig, _ := s.TypeOf(name).Underlying().(*types.Signature)
	for i, arg := range call.Args {
		c.Args = append(c.Args, s.PlaceOf(arg))
		param := ParameterType(sig, i)
		if effect.OnlyReads() || param == nil {
			continue
		}
		s.share(arg, call)
		// A function value, or a method of an interface, may be a library's too, such as a Read that fills a []byte.
		if list, ok := s.TypeOf(arg).Underlying().(*types.Slice); ok && Is[*types.Basic](list.Elem()) && (unknown || fn == nil || c.Through != nil) {
			s.Lent = append(s.Lent, list)
		}
		iface, _ := param.Underlying().(*types.Interface)
		generic := fn != nil && isGeneric(fn, i, param) && !runtimeapi.InRuntime(fn.Pkg().Path())
		if unknown && (iface == nil || iface.NumMethods() == 0) && Refers(s.TypeOf(arg)) {
			s.Exposed = append(s.Exposed, s.TypeOf(arg))
		}
		switch {
		case unknown && iface != nil && iface.NumMethods() > 0:
			s.hand(param)
		case unknown && fn.Pkg().Path() == "reflect", (unknown || generic) && iface == nil: // generic code does not name what it writes
			s.expose(c.Args[len(c.Args)-1], s.TypeOf(arg), arg, call)
			fallthrough
		case unknown:
			s.hand(s.TypeOf(arg))
		default:
			s.box(arg, param)
		}
	}
	s.Calls = append(s.Calls, c)
}

// isGeneric reports whether the i'th parameter of fn, which has the given type at a call, has a type parameter in it.
func isGeneric(fn *types.Func, i int, param types.Type) bool {
	declared := ParameterType(fn.Origin().Signature(), i)
	return declared != nil && !types.Identical(param, declared)
}

// expose notes that unknown code may write what a value of type t leads to directly.
func (s *scanner) expose(value Place, t types.Type, e ast.Expr, call ast.Node) {
	if Is[*types.Pointer](t) || Is[*types.Slice](t) || Is[*types.Map](t) {
		s.Accesses = append(s.Accesses, Access{value.Then(Step{Of: t}), e, call, Hand, s.timing(e)})
	}
}

// isOwn reports whether a function has a summary, or belongs to the runtime, which changes only its own objects.
func (s *scanner) isOwn(fn *types.Func) bool {
	pkg := fn.Pkg()
	return pkg == nil || pkg == s.pkg || runtimeapi.InRuntime(pkg.Path()) || s.imports.IsGame(pkg.Path())
}

// ParameterType returns the type as which a function takes its i'th argument, or nil.
func ParameterType(sig *types.Signature, i int) types.Type {
	if sig == nil {
		return nil
	}
	last := sig.Params().Len() - 1
	if sig.Variadic() && i >= last {
		if tail, ok := sig.Params().At(last).Type().(*types.Slice); ok {
			return tail.Elem()
		}
	}
	if i > last {
		return nil
	}
	return sig.Params().At(i).Type()
}
