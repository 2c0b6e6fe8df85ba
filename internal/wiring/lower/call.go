package lower

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

func (l *lowerer) call(e *ast.CallExpr) *ir.Node {
	if l.info.Types[e.Fun].IsType() && len(e.Args) == 1 {
		return l.conversion(e.Args[0], l.typeOf(e.Fun))
	}
	if l.exits(e) {
		return node(ir.Exit, l.exprs(e.Args)...)
	}
	if builtin, ok := typeutil.Callee(l.info, e).(*types.Builtin); ok && len(e.Args) > 0 {
		return l.builtin(builtin.Name(), e)
	}
	sig, ok := core(l.typeOf(e.Fun)).(*types.Signature)
	if !ok {
		return node(ir.Unknown, l.exprs(e.Args)...)
	}

	n := &ir.Node{Op: ir.Call, Line: l.line(e.Lparen), Kids: []*ir.Node{l.expr(e.Fun)}}
	l.syntax[n] = e
	args := l.values(e.Args, func(i int) types.Type {
		last := sig.Params().Len() - 1
		if sig.Variadic() && i >= last && !e.Ellipsis.IsValid() {
			return elem(sig.Params().At(last).Type())
		}
		return typeAt(sig.Params(), i)
	})
	if fixed := sig.Params().Len() - 1; sig.Variadic() && !e.Ellipsis.IsValid() && len(args) >= fixed {
		tail := node(ir.Zero)
		if len(args) > fixed {
			tail = node(ir.List, args[fixed:]...)
		}
		args = append(args[:fixed:fixed], tail)
	}
	n.Kids = append(n.Kids, args...)
	return n
}

// exits reports whether a call ends the program, or at least does not return.
func (u *Unit) exits(call *ast.CallExpr) bool {
	switch callee := typeutil.Callee(u.pass.TypesInfo, call).(type) {
	case *types.Builtin:
		return callee.Name() == "panic"
	case *types.Func:
		return runtimeapi.NeverReturns(callee)
	}
	return false
}

// values lowers a list of expressions, or one with several results, to a node
// for each value, of which the i'th goes to a variable of type to(i).
func (l *lowerer) values(list []ast.Expr, to func(i int) types.Type) []*ir.Node {
	var nodes []*ir.Node
	if len(list) == 1 {
		if results, ok := l.typeOf(list[0]).(*types.Tuple); ok {
			slot := l.number()
			for i := range results.Len() {
				from := numbered(ir.Local, slot)
				if i == 0 {
					from = numbered(ir.Keep, slot, l.tuple(list[0]))
				}
				nodes = append(nodes, l.coerce(numbered(ir.Pick, i, from), results.At(i).Type(), to(i)))
			}
			return nodes
		}
	}
	for i, e := range list {
		nodes = append(nodes, l.coerced(e, to(i)))
	}
	return nodes
}

func typeAt(tuple *types.Tuple, i int) types.Type {
	if i >= tuple.Len() {
		return nil
	}
	return tuple.At(i).Type()
}

func elem(t types.Type) types.Type {
	if t, ok := core(t).(interface{ Elem() types.Type }); ok {
		return t.Elem()
	}
	return nil
}

func (l *lowerer) conversion(e ast.Expr, to types.Type) *ir.Node {
	x, from := l.expr(e), l.typeOf(e)
	basic, _ := to.Underlying().(*types.Basic)
	switch {
	case isInterface(to):
		return l.coerce(x, from, to)
	case x.Op == ir.Zero, types.Identical(core(from), core(to)),
		isA[*types.Pointer](from) && isA[*types.Pointer](to),
		basic != nil && basic.Kind() == types.Float64,
		basic != nil && (basic.Kind() == types.Int || basic.Kind() == types.Int64) && isBasic(from, types.IsInteger):
		return x
	}
	return node(ir.Unknown, x)
}

func (l *lowerer) builtin(name string, e *ast.CallExpr) *ir.Node {
	switch name {
	case "append":
		if e.Ellipsis.IsValid() {
			return node(ir.Append, l.exprs(e.Args)...)
		}
		tail := l.values(e.Args[1:], func(int) types.Type { return elem(l.typeOf(e)) })
		return node(ir.Append, l.expr(e.Args[0]), node(ir.List, tail...))
	case "len":
		if isBasic(l.typeOf(e.Args[0]), types.IsString) {
			return node(ir.Len, l.expr(e.Args[0]))
		}
		return node(ir.Len, l.container(e.Args[0]))
	case "new":
		if l.info.Types[e.Args[0]].IsType() {
			return node(ir.Addr, node(ir.Zero))
		}
		return node(ir.Addr, numbered(ir.Pick, 0, l.expr(e.Args[0]))) // a copy, not the variable
	case "make":
		switch core(l.typeOf(e)).(type) {
		case *types.Slice:
			if len(e.Args) > 1 {
				return node(ir.Make, l.expr(e.Args[1]))
			}
		case *types.Map:
			return node(ir.Map)
		}
		return node(ir.Inert, l.exprs(e.Args[1:])...)
	case "cap", "min", "max", "print", "println":
		return node(ir.Inert, l.exprs(e.Args)...)
	}
	return node(ir.Unknown, l.exprs(e.Args)...)
}
