package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A target is a statement that break or continue may leave.
type target struct {
	label      string
	exit, next int // next is 0 unless it is a loop
}

func (l *lowerer) block(list []ast.Stmt) *ir.Node {
	n := node(ir.Block)
	for _, s := range list {
		n.Kids = append(n.Kids, l.stmt(s, "")...)
	}
	return n
}

// stmt lowers s, which may have a label.
func (l *lowerer) stmt(s ast.Stmt, label string) []*ir.Node {
	one := func(n *ir.Node) []*ir.Node { return []*ir.Node{n} }
	switch s := s.(type) {
	case *ast.BlockStmt:
		return l.block(s.List).Kids
	case *ast.ExprStmt:
		return one(l.expr(s.X))
	case *ast.DeclStmt:
		return l.declaration(s.Decl)
	case *ast.AssignStmt:
		if s.Tok == token.ASSIGN || s.Tok == token.DEFINE {
			return one(l.assignment(s.Lhs, s.Rhs))
		}
		return one(l.update(s.Lhs[0], s.Tok+token.ADD-token.ADD_ASSIGN, l.expr(s.Rhs[0])))
	case *ast.IncDecStmt:
		return one(l.update(s.X, s.Tok+token.ADD-token.INC, &ir.Node{Op: ir.Number, Text: "1"}))
	case *ast.SendStmt:
		return one(node(ir.Unknown, l.expr(s.Chan), l.coerced(s.Value, elem(l.typeOf(s.Chan)))))
	case *ast.DeferStmt:
		return one(l.postponed(ir.Defer, s.Call))
	case *ast.GoStmt:
		return one(l.postponed(ir.Go, s.Call))
	case *ast.ReturnStmt:
		return one(l.returns(s))
	case *ast.BranchStmt:
		return one(l.branch(s))
	case *ast.LabeledStmt:
		if l.isGotoTarget(s.Label) {
			return append(one(node(ir.Target)), l.stmt(s.Stmt, s.Label.Name)...)
		}
		return l.stmt(s.Stmt, s.Label.Name)
	case *ast.IfStmt:
		return append(l.stmt(s.Init, ""), l.conditional(s))
	case *ast.ForStmt:
		return append(l.stmt(s.Init, ""), l.breakable(label, true, func() *ir.Node { return l.forLoop(s) }))
	case *ast.RangeStmt:
		return one(l.breakable(label, true, func() *ir.Node { return l.rangeLoop(s) }))
	case *ast.SwitchStmt:
		return append(l.stmt(s.Init, ""), l.breakable(label, false, func() *ir.Node { return l.valueSwitch(s) }))
	case *ast.TypeSwitchStmt:
		return append(l.stmt(s.Init, ""), l.breakable(label, false, func() *ir.Node { return l.typeSwitch(s) }))
	case *ast.SelectStmt:
		return one(l.breakable(label, false, func() *ir.Node { return l.selection(s) }))
	case *ast.BadStmt:
		l.broken = true
	}
	return nil
}

func (l *lowerer) declaration(decl ast.Decl) []*ir.Node {
	group, ok := decl.(*ast.GenDecl)
	if !ok || group.Tok != token.VAR {
		return nil
	}
	var nodes []*ir.Node
	for _, spec := range group.Specs {
		spec := spec.(*ast.ValueSpec)
		var names []ast.Expr
		for _, id := range spec.Names {
			names = append(names, id)
		}
		nodes = append(nodes, l.assignment(names, spec.Values))
	}
	return nodes
}

func (l *lowerer) assignment(lhs, rhs []ast.Expr) *ir.Node {
	values := l.values(rhs, func(i int) types.Type {
		if i >= len(lhs) {
			return nil
		}
		return l.info.TypeOf(lhs[i])
	})
	n := numbered(ir.Assign, len(lhs))
	for _, e := range lhs {
		n.Kids = append(n.Kids, l.destination(e))
	}
	n.Kids = append(n.Kids, values...)
	for len(n.Kids) < 2*len(lhs) {
		n.Kids = append(n.Kids, node(ir.Zero))
	}
	return n
}

func (l *lowerer) destination(e ast.Expr) *ir.Node {
	if id, ok := e.(*ast.Ident); ok && l.info.Defs[id] != nil {
		return l.define(l.info.Defs[id])
	}
	return l.expr(e)
}

// update lowers x op= y.
func (l *lowerer) update(x ast.Expr, op token.Token, y *ir.Node) *ir.Node {
	if _, ok := x.(*ast.Ident); ok {
		return assign(l.expr(x), l.binary(l.expr(x), op, y, l.typeOf(x)))
	}
	// Through a pointer, so that calls within x are made once.
	slot := l.number()
	variable := node(ir.Deref, numbered(ir.Local, slot))
	return node(ir.Block,
		numbered(ir.Keep, slot, node(ir.Addr, l.expr(x))),
		assign(variable, l.binary(variable, op, y, l.typeOf(x))))
}

func (l *lowerer) postponed(op ir.Op, call *ast.CallExpr) *ir.Node {
	n := l.call(call)
	if n.Op != ir.Call {
		return node(ir.Unknown, n.Kids...)
	}
	return node(op, n)
}

func (l *lowerer) returns(s *ast.ReturnStmt) *ir.Node {
	n := node(ir.Return, l.values(s.Results, func(i int) types.Type { return typeAt(l.results, i) })...)
	for i := range l.results.Len() {
		v := l.results.At(i)
		if len(s.Results) == 0 {
			n.Kids = append(n.Kids, l.local(v))
		}
		if l.lent[v] && i < len(n.Kids) {
			// A deferred closure may change the result.
			n.Kids[i] = node(ir.Unknown, n.Kids[i], node(ir.Addr, l.local(v)))
		}
	}
	if l.fails(s) {
		n.N = 1
	}
	return n
}

func (l *lowerer) isGotoTarget(label *ast.Ident) bool {
	for n := range ast.Preorder(l.node) {
		if s, ok := n.(*ast.BranchStmt); ok && s.Tok == token.GOTO && s.Label != nil && s.Label.Name == label.Name {
			return true
		}
	}
	return false
}

func (l *lowerer) branch(s *ast.BranchStmt) *ir.Node {
	if s.Tok == token.GOTO {
		return node(ir.Goto)
	}
	for _, t := range slices.Backward(l.targets) {
		switch {
		case s.Label != nil && s.Label.Name != t.label:
		case s.Tok == token.BREAK:
			return numbered(ir.Jump, t.exit)
		case s.Tok == token.CONTINUE && t.next != 0:
			return numbered(ir.Jump, t.next)
		}
	}
	return node(ir.Block) // fallthrough, which valueSwitch sees to
}

func (l *lowerer) breakable(label string, loop bool, lower func() *ir.Node) *ir.Node {
	t := target{label: label, exit: l.number()}
	if loop {
		t.next = l.number()
	}
	l.targets = append(l.targets, t)
	defer func() { l.targets = l.targets[:len(l.targets)-1] }()
	return numbered(ir.Label, t.exit, lower())
}

func (l *lowerer) loopBody(body *ast.BlockStmt) *ir.Node {
	return numbered(ir.Label, l.targets[len(l.targets)-1].next, l.block(body.List).Kids...)
}

func (l *lowerer) forLoop(s *ast.ForStmt) *ir.Node {
	cond, body := l.expr(s.Cond), node(ir.Block, l.loopBody(s.Body))
	if init, ok := s.Init.(*ast.AssignStmt); ok && init.Tok == token.DEFINE {
		// Each iteration has variables of its own.
		for _, e := range init.Lhs {
			if v := l.destination(e); v.Op == ir.Define {
				body.Kids = append(body.Kids, assign(v, numbered(ir.Local, v.N)))
			}
		}
	}
	body.Kids = append(body.Kids, l.stmt(s.Post, "")...)
	return node(ir.For, cond, body)
}

func (l *lowerer) rangeLoop(s *ast.RangeStmt) *ir.Node {
	x, key, value := l.container(s.X), l.destination(s.Key), l.destination(s.Value)
	if seq, ok := core(l.typeOf(s.X)).(*types.Signature); ok && seq.Params().Len() == 1 {
		if yield, ok := core(seq.Params().At(0).Type()).(*types.Signature); ok && yield.Params().Len() == 1 {
			key, value = value, key // the one variable of a sequence is its element
		}
	}
	if s.Tok == token.ASSIGN {
		x = node(ir.Unknown, x) // the variables' types may differ from the elements'
	}
	body := l.loopBody(s.Body)
	if l.readsActivation(s.X) {
		body = numbered(ir.If, 1, node(ir.Unknown), body, node(ir.Block))
	}
	return node(ir.Range, x, key, value, body)
}
