package lower

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/source/library"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

func (l *lowerer) call(e *ast.CallExpr) *ir.Node {
	if l.info.Types[e.Fun].IsType() && len(e.Args) == 1 {
		return l.conversion(e.Args[0], l.typeOf(e.Fun))
	}
	// The type checker records the signature that a built-in function has at each call.
	sig, ok := core(l.typeOf(e.Fun)).(*types.Signature)
	if !ok {
		return node(ir.Unknown, l.values(e.Args, nil, nil)...)
	}
	if callee, ok := typeutil.Callee(l.info, e).(*types.Builtin); ok {
		return l.builtin(callee.Name(), e, sig)
	}

	n := l.at(CallRange(l.info, e), ir.Call, l.expr(e.Fun))
	n.Args, n.Private = append(n.Args, l.arguments(e, sig)...), l.carries(sig)
	n.Generic, l.syntax[n] = l.generic && !typekey.Of(sig).Known(), e
	if fails(sig) {
		n.Result = sig.Results().Len() - 1
	}
	if l.isFatal(e) {
		return node(ir.Exit, n)
	}
	return n
}

// isFatal reports whether e sends a log entry that was begun with Fatal:
//
//	log.Fatal().Err(err).Msg("no level")
func (l *lowerer) isFatal(e *ast.CallExpr) bool {
	for call := e; call != nil; {
		fn := typeutil.StaticCallee(l.info, call)
		sel, _ := call.Fun.(*ast.SelectorExpr)
		if fn == nil || sel == nil {
			break
		}
		effect := library.Of(runtimeapi.NameOf(fn))
		if call == e && effect != library.Send || effect == library.Fatal {
			return call != e
		}
		call, _ = sel.X.(*ast.CallExpr)
	}
	return false
}

// arguments lowers a call's arguments, one for each parameter: those of a variadic one become a list.
func (l *lowerer) arguments(e *ast.CallExpr, sig *types.Signature) []*ir.Node {
	params := typesOf(sig.Params())
	if !sig.Variadic() || e.Ellipsis.IsValid() {
		return l.values(e.Args, params, nil)
	}
	fixed := len(params) - 1
	args := l.values(e.Args, params[:fixed], elem(params[fixed]))
	if len(args) <= fixed {
		return append(args, node(ir.Zero))
	}
	return append(args[:fixed:fixed], l.within(params[fixed], ir.List, args[fixed:]...))
}

// CallRange returns a call without its receiver, which in a chain is on another line.
func CallRange(info *types.Info, call *ast.CallExpr) ast.Node {
	if sel, ok := call.Fun.(*ast.SelectorExpr); ok && info.Selections[sel] != nil {
		return span(sel.Sel.Pos(), call.End())
	}
	return call
}

// values lowers a list of expressions, or one with several results, to a node for each value.
// They go to variables of the wanted types, and any others to one of type rest, which may be nil.
func (l *lowerer) values(list []ast.Expr, wanted []types.Type, rest types.Type) (nodes []*ir.Node) {
	next := func() types.Type {
		if len(nodes) < len(wanted) {
			return wanted[len(nodes)]
		}
		return rest
	}
	for _, e := range list {
		results, several := l.typeOf(e).(*types.Tuple)
		if !several {
			nodes = append(nodes, l.coerced(e, next()))
			continue
		}
		for i, part := range l.parts(l.tuple(e), results.Len()) {
			nodes = append(nodes, coerce(part, results.At(i).Type(), next()))
		}
	}
	// Without cgo a call of C has no type, and yet may give an error too.
	for len(list) > 0 && len(nodes) < len(wanted) {
		nodes = append(nodes, node(ir.Unknown))
	}
	return nodes
}

// parts returns the n results of x. The first evaluates x.
func (l *lowerer) parts(x *ir.Node, n int) (nodes []*ir.Node) {
	all := l.fresh()
	from := keep(all, x)
	for i := range n {
		nodes, from = append(nodes, pick(i, from)), local(all)
	}
	return nodes
}

func (l *lowerer) conversion(e ast.Expr, to types.Type) *ir.Node {
	if isInterface(to) {
		return l.coerced(e, to)
	}
	x, from := l.expr(e), l.typeOf(e)
	basic, _ := core(to).(*types.Basic)
	switch {
	case x.Op == ir.Zero, types.IdenticalIgnoreTags(core(from), core(to)):
		return x
	case isA[*types.Pointer](core(from)) && isA[*types.Pointer](core(to)):
		return x
	case basic != nil && basic.Info()&types.IsNumeric != 0:
		return &ir.Node{Op: ir.Convert, Basic: basic.Kind(), Args: []*ir.Node{x}}
	case basic != nil && basic.Kind() != types.UnsafePointer, isBasic(from, types.IsString):
		return node(ir.Derived, x)
	}
	return node(ir.Unknown, x)
}

// changers are the built-in functions that may write the elements of their first argument.
var changers = map[string]ir.Op{"append": ir.Append, "copy": ir.Copy, "delete": ir.Delete, "clear": ir.Clear}

func (l *lowerer) builtin(name string, e *ast.CallExpr, sig *types.Signature) *ir.Node {
	switch {
	case name == "recover":
		return node(ir.Recover)
	case len(e.Args) == 0:
		return node(ir.Unknown)
	}
	first := e.Args[0]
	t := l.typeOf(first)
	switch {
	case name == "len" && isA[*types.Map](core(t)):
		return l.within(t, ir.Len, l.expr(first))
	case name == "len" && isA[*types.Chan](t):
		return node(ir.Block, l.expr(first), node(ir.Ready))
	case name == "len":
		return node(ir.Len, l.container(first))
	case name == "make":
		sizes := l.values(e.Args[1:], nil, nil)
		if isA[*types.Slice](core(t)) {
			made := l.within(t, ir.Make, sizes...)
			made.Whole = isWhole(elem(t))
			return made
		}
		return node(ir.Block, append(sizes, l.compositeOf(nil, t))...) // an empty map, or an unknown channel
	case name == "new" && l.info.Types[first].IsType():
		return addr(l.zero(t), t)
	case name == "new":
		return addr(copyOf(l.expr(first)), t)
	}

	args := l.arguments(e, sig)
	if op, ok := changers[name]; ok && len(args) == sig.Params().Len() {
		return l.within(sig.Params().At(0).Type(), op, args...)
	}
	switch name {
	case "panic":
		return node(ir.Panic, args...)
	case "close":
		return node(ir.Send, args[0], node(ir.Zero))
	case "cap", "min", "max":
		return node(ir.Derived, args...)
	case "print", "println":
		return node(ir.Unknown, node(ir.Derived, args...))
	}
	return node(ir.Unknown, args...)
}
