package lower

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

func (l *lowerer) conditional(s *ast.IfStmt) *ir.Node {
	return l.choose(s.Cond, l.expr(s.Cond),
		func() *ir.Node { return l.block(s.Body.List) },
		func() *ir.Node { return node(ir.Block, l.stmt(s.Else, "")...) })
}

// choose lowers if test then arms[0] else arms[1], where cond, if not nil, is the syntax of test.
func (l *lowerer) choose(cond ast.Expr, test *ir.Node, arms ...func() *ir.Node) *ir.Node {
	if test.Op == ir.Bool {
		return arms[1-test.N]()
	}
	n := numbered(ir.If, l.handler(cond), test)
	outer := l.handling
	for i, arm := range arms {
		l.handling = outer || n.N == i+1
		n.Kids = append(n.Kids, arm())
	}
	if l.handling = outer; l.readsActivation(cond) {
		n.N = 1
	}
	return n
}

// handler returns 1 if cond is true only after an error, 2 if it is false only then, or else 0.
func (l *lowerer) handler(cond ast.Expr) int {
	switch e := ast.Unparen(cond).(type) {
	case *ast.BinaryExpr:
		switch e.Op {
		case token.LAND:
			if l.handler(e.X) == 1 || l.handler(e.Y) == 1 {
				return 1
			}
		case token.NEQ, token.EQL:
			x, y := e.X, e.Y
			if l.info.Types[x].IsNil() {
				x, y = y, x
			}
			if !runtimeapi.IsError(l.typeOf(x)) {
				break
			}
			if l.info.Types[y].IsNil() == (e.Op == token.NEQ) {
				return 1
			}
			return 2
		}
	case *ast.CallExpr:
		if l.calls(e, "errors Is", "errors As") {
			return 1
		}
	}
	return 0
}

// readsActivation reports whether e looks at which systems have started, as a fallback for one would.
func (l *lowerer) readsActivation(e ast.Expr) bool {
	if e == nil {
		return false
	}
	for n := range ast.Preorder(e) {
		if sel, ok := n.(*ast.SelectorExpr); ok && sel.Sel.Name != "Err" && runtimeapi.Is(l.typeOf(sel.X), runtimeapi.Frame, "Activation") {
			return true
		}
	}
	return false
}

func (l *lowerer) calls(call *ast.CallExpr, names ...symbol.Name) bool {
	fn := typeutil.StaticCallee(l.info, call)
	return fn != nil && slices.Contains(names, runtimeapi.NameOf(fn))
}

// fails reports whether s is an error exit: it returns what can only be an
// error, or leaves in answer to one. A plain "return f()" may well succeed.
func (l *lowerer) fails(s *ast.ReturnStmt) bool {
	last := typeAt(l.results, max(0, l.results.Len()-1))
	if len(s.Results) == 0 || last == nil {
		return l.handling
	}
	if !runtimeapi.IsError(last) {
		return l.handling && !isBasic(last, types.IsBoolean) // whoever gets a bool carries on
	}
	result := ast.Unparen(s.Results[len(s.Results)-1])
	if l.info.Types[result].IsNil() {
		return false
	}
	if sel, ok := result.(*ast.SelectorExpr); ok {
		result = sel.Sel
	}
	if call, ok := result.(*ast.CallExpr); ok && l.calls(call, "errors New", "fmt Errorf") {
		return true
	}
	id, _ := result.(*ast.Ident)
	sentinel, ok := l.info.Uses[id].(*types.Var)
	return l.handling || ok && sentinel.Kind() == types.PackageVar
}

// A clause is one case of a switch or a select.
type clause struct {
	cond ast.Expr
	test *ir.Node // nil for the default
	body func() *ir.Node
}

// chain lowers clauses to if ... else if ..., with the default last.
func (l *lowerer) chain(clauses []clause) *ir.Node {
	i := slices.IndexFunc(clauses, func(c clause) bool { return c.test != nil })
	switch {
	case len(clauses) == 0:
		return node(ir.Block)
	case i < 0:
		return clauses[0].body()
	}
	c := clauses[i]
	return l.choose(c.cond, c.test, c.body, func() *ir.Node { return l.chain(slices.Delete(clauses, i, i+1)) })
}

func or(x, y *ir.Node) *ir.Node {
	if x == nil {
		return y
	}
	return &ir.Node{Op: ir.Binary, Text: token.LOR.String(), Kids: []*ir.Node{x, y}}
}

func (l *lowerer) valueSwitch(s *ast.SwitchStmt) *ir.Node {
	tag := l.number()
	var clauses []clause
	for i, stmt := range s.Body.List {
		c := clause{body: func() *ir.Node { return l.fallingBody(s.Body.List[i:]) }}
		list := stmt.(*ast.CaseClause).List
		for _, e := range list {
			test := l.expr(e)
			if s.Tag != nil {
				test = l.binary(numbered(ir.Local, tag), token.EQL, test, l.typeOf(s.Tag))
			} else if len(list) == 1 {
				c.cond = e
			}
			c.test = or(c.test, test)
		}
		clauses = append(clauses, c)
	}
	return node(ir.Block, numbered(ir.Keep, tag, l.expr(s.Tag)), l.chain(clauses))
}

// fallingBody lowers the first case's body, and those that it falls through to.
func (l *lowerer) fallingBody(cases []ast.Stmt) *ir.Node {
	n := node(ir.Block)
	for _, c := range cases {
		body := c.(*ast.CaseClause).Body
		n.Kids = append(n.Kids, l.block(body).Kids...)
		if len(body) == 0 {
			break
		}
		if last, ok := body[len(body)-1].(*ast.BranchStmt); !ok || last.Tok != token.FALLTHROUGH {
			break
		}
	}
	return n
}

func (l *lowerer) typeSwitch(s *ast.TypeSwitchStmt) *ir.Node {
	var subject ast.Expr
	for n := range ast.Preorder(s.Assign) {
		if e, ok := n.(*ast.TypeAssertExpr); ok {
			subject = e.X
			break
		}
	}
	x := numbered(ir.Local, l.number())
	var clauses []clause
	for _, stmt := range s.Body.List {
		stmt := stmt.(*ast.CaseClause)
		var c clause
		value := x
		for _, e := range stmt.List {
			if l.info.Types[e].IsNil() {
				c.test = or(c.test, l.binary(x, token.EQL, node(ir.Zero), l.typeOf(subject)))
				continue
			}
			c.test = or(c.test, numbered(ir.Pick, 1, l.assert(x, l.typeOf(e))))
			if len(stmt.List) == 1 {
				value = numbered(ir.Pick, 0, l.assert(x, l.typeOf(e)))
			}
		}
		c.body = func() *ir.Node {
			return node(ir.Block, assign(l.define(l.info.Implicits[stmt]), value), l.block(stmt.Body))
		}
		clauses = append(clauses, c)
	}
	return node(ir.Block, numbered(ir.Keep, x.N, l.expr(subject)), l.chain(clauses))
}

func (l *lowerer) selection(s *ast.SelectStmt) *ir.Node {
	var clauses []clause
	for i, stmt := range s.Body.List {
		stmt := stmt.(*ast.CommClause)
		c := clause{body: func() *ir.Node { return node(ir.Block, append(l.stmt(stmt.Comm, ""), l.block(stmt.Body))...) }}
		if i < len(s.Body.List)-1 {
			c.test = node(ir.Unknown)
		}
		clauses = append(clauses, c)
	}
	return l.chain(clauses)
}
