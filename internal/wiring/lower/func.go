package lower

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"maps"
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A lowerer lowers one declaration.
type lowerer struct {
	*Unit
	info       *types.Info
	slots      map[types.Object]int
	numbers    int // variables and labels share one sequence
	reassigned map[types.Object]bool
	broken     bool // some of the syntax did not parse

	*scope
}

// A scope is the function, declared or literal, that is being lowered.
type scope struct {
	outer    *scope
	node     ast.Node
	results  *types.Tuple
	captured map[int]bool          // variables of outer functions that it uses, and whether each is reassigned
	lent     map[types.Object]bool // its own variables that an inner function uses
	targets  []target
	handling bool // within if err != nil
}

func node(op ir.Op, kids ...*ir.Node) *ir.Node { return &ir.Node{Op: op, Kids: kids} }

func numbered(op ir.Op, n int, kids ...*ir.Node) *ir.Node { return &ir.Node{Op: op, N: n, Kids: kids} }

func assign(to, value *ir.Node) *ir.Node { return numbered(ir.Assign, 1, to, value) }

func (u *Unit) lower(s *source) *ir.Func {
	l := &lowerer{Unit: u, info: u.pass.TypesInfo, slots: map[types.Object]int{}}
	fn := &ir.Func{Name: s.name, File: u.place(s.obj.Pos()).File, Wires: s.wires, InMain: u.pass.Pkg.Name() == "main"}
	if s.via != nil {
		fn.Pointer = true
		fn.Configures = s.name.Last() == "Configure" && runtimeapi.IsModule(s.obj.Type())
		fn.TypeParams = holes(s.obj.Type().(*types.Named).TypeParams())
		fn.Code = l.forwarder(s)
		return fn
	}

	l.findReassigned(s.node)
	switch decl := s.node.(type) {
	case *ast.FuncDecl:
		obj := s.obj.(*types.Func)
		sig := obj.Signature()
		fn.Boots = runtimeapi.IsBootMethod(obj)
		fn.Configures = obj.Name() == "Configure" && sig.Recv() != nil && runtimeapi.IsModule(sig.Recv().Type())
		fn.EachFrame = (obj.Name() == "Update" || obj.Name() == "Draw") && sig.Recv() != nil && runtimeapi.IsSystem(sig.Recv().Type())
		fn.Pointer = sig.Recv() != nil && isA[*types.Pointer](sig.Recv().Type())
		fn.TypeParams = append(holes(sig.RecvTypeParams()), holes(sig.TypeParams())...)
		fn.Code = l.function(decl, sig, decl.Body)
	case *ast.ValueSpec:
		l.scope = &scope{node: decl, lent: map[types.Object]bool{}}
		fn.Code = node(ir.Closure, node(ir.Block), node(ir.Block), node(ir.Return, l.initializer(s, decl)))
	}
	if len(s.mentions) > 0 {
		slices.Sort(s.mentions)
		fn.Code.Kids[2] = node(ir.Block, &ir.Node{Op: ir.Mention, Types: slices.Compact(s.mentions)}, fn.Code.Kids[2])
	}

	if l.broken || slices.ContainsFunc(u.pass.TypeErrors, func(err types.Error) bool {
		return !err.Soft && s.node.Pos() <= err.Pos && err.Pos <= s.node.End()
	}) {
		// Half-typed wiring may be on its way to doing anything, such as registering any service.
		fn = u.outline(fn)
		if s.wires {
			fn.Code.Kids = append(fn.Code.Kids, &ir.Node{Op: ir.Ref, Text: string(runtimeapi.Add), Types: []typekey.Key{typekey.Unknown}})
		}
	}
	return fn
}

func holes(params *types.TypeParamList) []typekey.Key {
	var keys []typekey.Key
	for param := range params.TypeParams() {
		keys = append(keys, typekey.Of(param))
	}
	return keys
}

func (l *lowerer) initializer(s *source, spec *ast.ValueSpec) *ir.Node {
	if s.whole == s {
		return l.tuple(spec.Values[0])
	}
	v := s.obj
	i := slices.IndexFunc(spec.Names, func(id *ast.Ident) bool { return l.info.Defs[id] == v })
	switch len(spec.Values) {
	case 0:
		return zeroOf(v.Type())
	case len(spec.Names):
		return l.coerced(spec.Values[i], v.Type())
	}
	if s.whole == nil {
		return node(ir.Unknown) // the counts do not match
	}
	return l.coerce(numbered(ir.Pick, i, &ir.Node{Op: ir.Global, Text: string(s.whole.name)}), l.resultType(spec.Values[0], i), v.Type())
}

// zeroOf tells a zero string or number from nil, as a build may set the former.
func zeroOf(t types.Type) *ir.Node {
	switch {
	case isBasic(t, types.IsString):
		return literal(constant.MakeString(""))
	case isBasic(t, types.IsNumeric):
		return literal(constant.MakeInt64(0))
	}
	return node(ir.Zero)
}

// function lowers a declared function or a literal.
func (l *lowerer) function(n ast.Node, sig *types.Signature, body *ast.BlockStmt) *ir.Node {
	l.scope = &scope{outer: l.scope, node: n, results: sig.Results(), captured: map[int]bool{}, lent: map[types.Object]bool{}}
	defer func() { l.scope = l.outer }()

	params, code := node(ir.Block), node(ir.Block)
	if sig.Recv() != nil {
		params.Kids = append(params.Kids, l.define(sig.Recv()))
	}
	for v := range sig.Params().Variables() {
		params.Kids = append(params.Kids, l.define(v))
	}
	for v := range sig.Results().Variables() {
		if v.Name() != "" {
			code.Kids = append(code.Kids, assign(l.define(v), node(ir.Zero)))
		}
	}
	code.Kids = append(code.Kids, l.block(body.List).Kids...)

	captured := node(ir.Block)
	for _, slot := range slices.Sorted(maps.Keys(l.captured)) {
		v := numbered(ir.Local, slot)
		if l.captured[slot] {
			v.Text = "="
		}
		captured.Kids = append(captured.Kids, v)
	}
	closure := &ir.Node{Op: ir.Closure, Line: l.line(n.Pos()), Kids: []*ir.Node{params, captured, code}}
	if l.returnsError() {
		closure.N = 1
	}
	return closure
}

func (s *scope) returnsError() bool {
	return s.results.Len() > 0 && runtimeapi.IsError(s.results.At(s.results.Len()-1).Type())
}

// forwarder makes the code of a promoted method:
//
//	func (t *T) M(a, b) { return t.Embedded.M(a, b) }
func (l *lowerer) forwarder(s *source) *ir.Node {
	recv := l.number()
	params := node(ir.Block, numbered(ir.Define, recv))
	call := node(ir.Call, l.method(numbered(ir.Local, recv), s.via, nil, s.obj.Pos()))
	call.Line = l.line(s.obj.Pos())
	for range s.via.Obj().(*types.Func).Signature().Params().Len() {
		slot := l.number()
		params.Kids = append(params.Kids, numbered(ir.Define, slot))
		call.Kids = append(call.Kids, numbered(ir.Local, slot))
	}
	return node(ir.Closure, params, node(ir.Block), node(ir.Return, call))
}

func (l *lowerer) number() int {
	l.numbers++
	return l.numbers
}

func (l *lowerer) line(pos token.Pos) int { return l.pass.Fset.Position(pos).Line }

func (l *lowerer) slot(v types.Object) int {
	if l.slots[v] == 0 {
		l.slots[v] = l.number()
	}
	return l.slots[v]
}

func (l *lowerer) define(v types.Object) *ir.Node {
	if v == nil || v.Name() == "_" || v.Name() == "" {
		return node(ir.Blank)
	}
	return numbered(ir.Define, l.slot(v))
}

func (l *lowerer) local(v types.Object) *ir.Node {
	for s := l.scope; s.outer != nil && (v.Pos() < s.node.Pos() || s.node.End() <= v.Pos()); s = s.outer {
		s.captured[l.slot(v)] = l.reassigned[v]
		s.outer.lent[v] = true
	}
	return numbered(ir.Local, l.slot(v))
}

// findReassigned notes the variables that may get a second value. The others
// keep theirs even when a closure that has captured them is out of sight.
func (l *lowerer) findReassigned(decl ast.Node) {
	l.reassigned = map[types.Object]bool{}
	note := func(exprs ...ast.Expr) {
		for _, e := range exprs {
			if id, ok := ast.Unparen(e).(*ast.Ident); ok && l.info.Uses[id] != nil {
				l.reassigned[l.info.Uses[id]] = true
			}
		}
	}
	for n := range ast.Preorder(decl) {
		switch n := n.(type) {
		case *ast.AssignStmt:
			note(n.Lhs...)
		case *ast.IncDecStmt:
			note(n.X)
		case *ast.RangeStmt:
			note(n.Key, n.Value)
		case *ast.UnaryExpr:
			if n.Op == token.AND {
				note(n.X)
			}
		case *ast.SelectorExpr:
			if sel := l.info.Selections[n]; sel != nil && sel.Kind() == types.MethodVal && !isA[*types.Pointer](sel.Recv()) && hasPointerReceiver(sel) {
				note(n.X)
			}
		}
	}
}

func hasPointerReceiver(sel *types.Selection) bool {
	recv := sel.Obj().(*types.Func).Signature().Recv()
	return recv != nil && isA[*types.Pointer](recv.Type())
}
