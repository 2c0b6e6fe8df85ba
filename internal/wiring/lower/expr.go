package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"strconv"

	"github.com/vixvet/vixvet/internal/source/importpath"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

func (l *lowerer) typeOf(e ast.Expr) types.Type {
	if t := l.info.TypeOf(e); t != nil {
		return t
	}
	return types.Typ[types.Invalid]
}

// core returns the underlying type of t; for a type parameter such as S ~[]E, of its one term.
func core(t types.Type) types.Type {
	if param, ok := types.Unalias(t).(*types.TypeParam); ok {
		if iface, ok := param.Underlying().(*types.Interface); ok && iface.NumEmbeddeds() == 1 {
			term := iface.EmbeddedType(0)
			if union, ok := term.(*types.Union); ok && union.Len() == 1 {
				term = union.Term(0).Type()
			}
			return term.Underlying()
		}
	}
	return t.Underlying()
}

func (l *lowerer) exprs(list []ast.Expr) []*ir.Node {
	nodes := make([]*ir.Node, len(list))
	for i, e := range list {
		nodes[i] = l.expr(e)
	}
	return nodes
}

func (l *lowerer) expr(e ast.Expr) *ir.Node {
	if e == nil {
		return node(ir.Blank)
	}
	if tv := l.info.Types[e]; tv.Value != nil {
		return literal(tv.Value)
	} else if tv.IsNil() {
		return node(ir.Zero)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return l.expr(e.X)
	case *ast.Ident:
		return l.ident(e)
	case *ast.SelectorExpr:
		return l.selector(e)
	case *ast.CallExpr:
		return l.call(e)
	case *ast.CompositeLit:
		return l.composite(e)
	case *ast.FuncLit:
		if sig, ok := l.typeOf(e).(*types.Signature); ok {
			return l.function(e, sig, e.Body)
		}
	case *ast.StarExpr:
		return node(ir.Deref, l.expr(e.X))
	case *ast.UnaryExpr:
		return l.unary(e)
	case *ast.BinaryExpr:
		return l.binary(l.expr(e.X), e.Op, l.expr(e.Y), l.typeOf(e.X))
	case *ast.IndexListExpr:
		return l.expr(e.X)
	case *ast.IndexExpr:
		if l.info.Types[e.Index].IsType() {
			return l.expr(e.X)
		}
		index := l.expr(e.Index)
		if m, ok := core(l.typeOf(e.X)).(*types.Map); ok {
			index = l.coerce(index, l.typeOf(e.Index), m.Key())
		}
		return node(ir.Index, l.container(e.X), index)
	case *ast.SliceExpr:
		return node(ir.Slice, l.container(e.X), l.expr(e.Low), l.expr(e.High))
	case *ast.TypeAssertExpr:
		return numbered(ir.Pick, 0, l.tuple(e))
	case *ast.BadExpr:
		l.broken = true
	}
	return node(ir.Unknown)
}

func literal(v constant.Value) *ir.Node {
	switch v.Kind() {
	case constant.String:
		// Quoted, as not every string is UTF-8.
		return &ir.Node{Op: ir.String, Text: strconv.Quote(constant.StringVal(v))}
	case constant.Bool:
		return boolean(constant.BoolVal(v))
	case constant.Int, constant.Float:
		if f, exact := constant.Float64Val(v); exact || v.Kind() == constant.Float {
			return &ir.Node{Op: ir.Number, Text: strconv.FormatFloat(f, 'g', -1, 64)}
		}
	}
	return node(ir.Unknown)
}

func boolean(b bool) *ir.Node {
	if b {
		return numbered(ir.Bool, 1)
	}
	return node(ir.Bool)
}

// tuple lowers an expression in a place that takes several values.
func (l *lowerer) tuple(e ast.Expr) *ir.Node {
	switch e := ast.Unparen(e).(type) {
	case *ast.CallExpr:
		return l.call(e)
	case *ast.TypeAssertExpr:
		if e.Type != nil {
			return l.assert(l.expr(e.X), l.typeOf(e.Type))
		}
	case *ast.IndexExpr:
		if index := l.expr(e); index.Op == ir.Index {
			return node(ir.Find, index.Kids...)
		}
	}
	return l.expr(e)
}

func (l *lowerer) resultType(e ast.Expr, i int) types.Type {
	if tuple, ok := l.typeOf(e).(*types.Tuple); ok && i < tuple.Len() {
		return tuple.At(i).Type()
	}
	return types.Typ[types.Invalid]
}

func (l *lowerer) assert(x *ir.Node, t types.Type) *ir.Node {
	if runtimeapi.Is(t, runtimeapi.Service, "Provider") {
		x = l.ownProvider(x)
	}
	return &ir.Node{Op: ir.Assert, Types: []typekey.Key{typekey.Of(t)}, Kids: []*ir.Node{x}}
}

func (l *lowerer) ownProvider(x *ir.Node) *ir.Node {
	return node(ir.Unknown, x, &ir.Node{Op: ir.Ref, Text: string(runtimeapi.OwnProvider)})
}

// container lowers what is indexed, sliced or ranged over.
func (l *lowerer) container(e ast.Expr) *ir.Node {
	x := l.expr(e)
	t := core(l.typeOf(e))
	if ptr, ok := t.(*types.Pointer); ok {
		x, t = node(ir.Deref, x), ptr.Elem().Underlying()
	}
	switch t := t.(type) {
	case *types.Array:
		return numbered(ir.Array, int(min(t.Len(), 1<<30)), x)
	case *types.Basic:
		if t.Info()&types.IsInteger == 0 {
			return node(ir.Inert, x)
		}
	}
	return x
}

func (l *lowerer) ident(id *ast.Ident) *ir.Node {
	switch obj := l.info.Uses[id].(type) {
	case *types.Var:
		if obj.Kind() == types.PackageVar {
			return &ir.Node{Op: ir.Global, Text: string(runtimeapi.NameOf(obj))}
		}
		return l.local(obj)
	case *types.Func:
		return l.ref(obj, id.Pos(), l.info.Instances[id].TypeArgs)
	}
	if id.Name == "_" {
		return node(ir.Blank)
	}
	return node(ir.Unknown)
}

func (l *lowerer) ref(fn *types.Func, pos token.Pos, typeArgs ...*types.TypeList) *ir.Node {
	n := &ir.Node{Op: ir.Ref, Text: string(runtimeapi.NameOf(fn)), Line: l.line(pos)}
	for _, list := range typeArgs {
		for t := range list.Types() {
			n.Types = append(n.Types, typekey.Of(t))
		}
	}
	return n
}

func (l *lowerer) selector(e *ast.SelectorExpr) *ir.Node {
	sel := l.info.Selections[e]
	if sel == nil {
		return l.ident(e.Sel)
	}
	switch sel.Kind() {
	case types.FieldVal:
		x, _ := fields(l.expr(e.X), sel.Recv(), sel.Index())
		return x
	case types.MethodVal:
		return l.method(l.expr(e.X), sel, l.info.Instances[e.Sel].TypeArgs, e.Sel.Pos())
	}

	// T.M is func(t T, a, b) { return t.M(a, b) }.
	params, call := node(ir.Block), &ir.Node{Op: ir.Call, Line: l.line(e.Pos())}
	for range sel.Type().(*types.Signature).Params().Len() {
		slot := l.number()
		params.Kids = append(params.Kids, numbered(ir.Define, slot))
		call.Kids = append(call.Kids, numbered(ir.Local, slot))
	}
	call.Kids[0] = l.method(call.Kids[0], sel, l.info.Instances[e.Sel].TypeArgs, e.Sel.Pos())
	return node(ir.Closure, params, node(ir.Block), node(ir.Return, call))
}

// fields selects the fields with the given indices from x, of type t, one after the other.
func fields(x *ir.Node, t types.Type, path []int) (*ir.Node, types.Type) {
	for _, i := range path {
		if ptr, ok := core(t).(*types.Pointer); ok {
			x, t = node(ir.Deref, x), ptr.Elem()
		}
		strct, ok := t.Underlying().(*types.Struct)
		if !ok {
			return node(ir.Unknown, x), types.Typ[types.Invalid]
		}
		x = &ir.Node{Op: ir.Field, Text: strct.Field(i).Name(), Kids: []*ir.Node{x}}
		if runtimeapi.Is(t, runtimeapi.Host, "App") {
			x.N = 1
		}
		t = strct.Field(i).Type()
	}
	return x, t
}

// method binds the selected method to x.
func (l *lowerer) method(x *ir.Node, sel *types.Selection, typeArgs *types.TypeList, pos token.Pos) *ir.Node {
	x, t := fields(x, sel.Recv(), sel.Index()[:len(sel.Index())-1])
	fn := sel.Obj().(*types.Func)
	if types.IsInterface(t) {
		if !isInterface(t) {
			x = box(x, t)
		}
		n := &ir.Node{Op: ir.Method, Text: fn.Name(), Kids: []*ir.Node{x}}
		if fn.Pkg() == nil || importpath.Standard(fn.Pkg().Path()) && fn.Name() != "Close" {
			n.N = 1
		}
		return l.dispatched(n, fn, pos)
	}
	switch have := isA[*types.Pointer](t); {
	case have && !hasPointerReceiver(sel):
		x = node(ir.Deref, x)
	case !have && hasPointerReceiver(sel):
		x = node(ir.Addr, x)
	}
	var recvArgs *types.TypeList
	if named := runtimeapi.NamedOf(t); named != nil {
		recvArgs = named.TypeArgs()
	}
	return node(ir.Bind, l.ref(fn, pos, recvArgs, typeArgs), x)
}

// dispatched notes that a call through a game's own interface may be one of the
// runtime's methods, which no code of the game's would then refer to.
func (l *lowerer) dispatched(n *ir.Node, fn *types.Func, pos token.Pos) *ir.Node {
	for _, name := range []symbol.Name{runtimeapi.AddDeclared, runtimeapi.AddDeclaredFunc, runtimeapi.Build, runtimeapi.Compose} {
		if name.Last() == fn.Name() && l.carries(fn.Type()) {
			n.Kids = append(n.Kids, &ir.Node{Op: ir.Ref, Text: string(name), Line: l.line(pos)})
		}
	}
	return n
}

func (l *lowerer) unary(e *ast.UnaryExpr) *ir.Node {
	x := l.expr(e.X)
	switch e.Op {
	case token.AND:
		return node(ir.Addr, x)
	case token.ADD:
		return x
	case token.SUB:
		return l.binary(x, token.MUL, &ir.Node{Op: ir.Number, Text: "-1"}, l.typeOf(e.X))
	case token.NOT:
		return l.binary(x, token.EQL, boolean(false), l.typeOf(e.X))
	}
	return node(ir.Inert, x)
}

// binary lowers x op y, where x has type t.
func (l *lowerer) binary(x *ir.Node, op token.Token, y *ir.Node, t types.Type) *ir.Node {
	n := &ir.Node{Op: ir.Binary, Text: op.String(), Kids: []*ir.Node{x, y}}
	if op.Precedence() <= token.EQL.Precedence() {
		return n
	}
	// Narrower numbers wrap or round in ways that are not modelled.
	basic, _ := t.Underlying().(*types.Basic)
	switch {
	case basic != nil && (basic.Kind() == types.Int || basic.Kind() == types.Int64),
		op == token.AND, op == token.OR, op == token.XOR, op == token.AND_NOT:
		n.N = 1
	case basic == nil || basic.Kind() != types.String && basic.Kind() != types.Float64:
		return node(ir.Inert, x, y)
	}
	return n
}

func (l *lowerer) composite(e *ast.CompositeLit) *ir.Node {
	t := core(l.typeOf(e))
	if ptr, ok := t.(*types.Pointer); ok {
		// The &T of an element of []*T{{...}} is left out.
		return node(ir.Addr, l.compositeOf(e, ptr.Elem().Underlying()))
	}
	return l.compositeOf(e, t)
}

func (l *lowerer) compositeOf(e *ast.CompositeLit, t types.Type) *ir.Node {
	n := node(ir.Unknown)
	switch t := t.(type) {
	case *types.Struct:
		n.Op = ir.Struct
		for i, elt := range e.Elts {
			var field *types.Var
			if kv, ok := elt.(*ast.KeyValueExpr); ok {
				key, _ := kv.Key.(*ast.Ident)
				field, _ = l.info.Uses[key].(*types.Var)
				elt = kv.Value
			} else if i < t.NumFields() {
				field = t.Field(i)
			}
			if field == nil {
				continue
			}
			// Since Go 1.27 a key may name a promoted field.
			_, path, _ := types.LookupFieldOrMethod(t, false, field.Pkg(), field.Name())
			target, _ := fields(node(ir.Blank), t, path)
			n.Kids = append(n.Kids, target, l.coerced(elt, field.Type()))
		}
	case *types.Map:
		n.Op = ir.Map
		for _, elt := range e.Elts {
			if kv, ok := elt.(*ast.KeyValueExpr); ok {
				n.Kids = append(n.Kids, l.coerced(kv.Key, t.Key()), l.coerced(kv.Value, t.Elem()))
			}
		}
	case *types.Slice:
		return l.list(e.Elts, t.Elem(), 0)
	case *types.Array:
		if n = l.list(e.Elts, t.Elem(), t.Len()); n.Op == ir.List {
			n.N = 1
		}
	}
	return n
}

// list lowers the elements of a slice or array that has at least the given length.
func (l *lowerer) list(elts []ast.Expr, elem types.Type, length int64) *ir.Node {
	at := map[int64]*ir.Node{}
	all := node(ir.Unknown)
	var i int64
	for _, elt := range elts {
		if kv, ok := elt.(*ast.KeyValueExpr); ok {
			if key := l.info.Types[kv.Key].Value; key != nil {
				i, _ = constant.Int64Val(constant.ToInt(key))
			}
			elt = kv.Value
		}
		at[i] = l.coerced(elt, elem)
		all.Kids = append(all.Kids, at[i])
		i++
		length = max(length, i)
	}
	if length > int64(len(elts))+maxHelper {
		return all
	}
	n := node(ir.List)
	for i := range length {
		if at[i] == nil {
			at[i] = node(ir.Zero)
		}
		n.Kids = append(n.Kids, at[i])
	}
	return n
}

// coerced lowers e for assignment to a variable of type to.
func (l *lowerer) coerced(e ast.Expr, to types.Type) *ir.Node {
	return l.coerce(l.expr(e), l.typeOf(e), to)
}

func (l *lowerer) coerce(x *ir.Node, from, to types.Type) *ir.Node {
	if basic, ok := from.(*types.Basic); to == nil || !isInterface(to) || ok && basic.Kind() == types.UntypedNil {
		return x
	}
	if runtimeapi.Is(to, runtimeapi.Service, "Provider") && !runtimeapi.Is(from, runtimeapi.Service, "Provider") && !runtimeapi.Is(from, runtimeapi.Service, "Registry") {
		return l.ownProvider(x)
	}
	if isInterface(from) {
		return x
	}
	return box(x, from)
}

func box(x *ir.Node, t types.Type) *ir.Node {
	return &ir.Node{Op: ir.Box, Types: []typekey.Key{typekey.Of(t)}, Kids: []*ir.Node{x}}
}
