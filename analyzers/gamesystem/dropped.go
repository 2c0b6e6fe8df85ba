package gamesystem

import (
	"go/ast"
	"go/types"
	"slices"

	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

var dropped = &rule.Rule{
	Code:   "VXS0903",
	Title:  "The result of adding systems is ignored",
	Finds:  "A call that returns a `frame.Activation`, such as `Load` or `AddDeclared`, whose result is not used. Also one of `In`, `After`, `Before` or `When`, which return a changed copy of a declaration.",
	Why:    "A system that lacks a service is left out without an error. `Activation.Missing` is the only place that says so.",
	Limits: "Assign it to `_` to ignore it on purpose. A function that is given an Activation and hands it back is taken to have read it, as is one that keeps it in a variable and calls its `Err`.",
	Bad: `func load(loop *frame.Loop, services service.Provider) {
	loop.AddDeclared(services)
}
`,
	Good: `func load(loop *frame.Loop, services service.Provider) error {
	return loop.AddDeclared(services).Err()
}
`,
	Run: checkDropped,
}

func checkDropped(pass *rule.Pass) {
	if !pass.Reaches {
		return
	}
	for declaration := range pass.Source.Wiring() {
		for n := range ast.Preorder(declaration) {
			var call *ast.CallExpr
			switch n := n.(type) {
			case *ast.ExprStmt:
				call, _ = ast.Unparen(n.X).(*ast.CallExpr)
			case *ast.GoStmt:
				call = n.Call
			case *ast.DeferStmt:
				call = n.Call
			}
			if call == nil {
				continue
			}
			name := "this call"
			if callee := typeutil.Callee(pass.TypesInfo, call); callee != nil {
				name = callee.Name()
			}
			sig, ok := pass.Source.Effects.TypeOf(call.Fun).Underlying().(*types.Signature)
			if ok && hasActivation(sig.Results()) && !hasActivation(sig.Params()) && !checksActivation(pass, call) && !isWrongAddition(pass, call) {
				pass.Reportf(call, "the Activation from %s is dropped, so a system that lacks a service goes missing unnoticed; check its Err or Missing, or assign it to _", name)
			}
			if effectOf(pass, call).Declares() && effects.Callee(pass.TypesInfo, call).Receiver() != "" {
				pass.Reportf(call, "the result of %s is dropped, and the declaration itself is not changed; assign the result, or list it", name)
			}
		}
	}
}

func hasActivation(vars *types.Tuple) bool {
	return slices.ContainsFunc(slices.Collect(vars.Variables()), func(v *types.Var) bool { return runtimeapi.Is(v.Type(), runtimeapi.Frame, "Activation") })
}

// checksActivation reports whether a call is of a helper that keeps an Activation in a variable, and asks that for its error.
func checksActivation(pass *rule.Pass, call *ast.CallExpr) bool {
	helper := pass.Source.Func(effects.Callee(pass.TypesInfo, call))
	return helper != nil && slices.ContainsFunc(slices.Collect(helper.Code().All()), func(n *ir.Node) bool {
		return n.Op == ir.Bind && n.Args[0].Name == symbol.Of(runtimeapi.Frame, "Activation.Err") && n.Args[1].Op == ir.Local
	})
}
