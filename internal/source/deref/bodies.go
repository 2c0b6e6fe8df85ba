package deref

import (
	"go/ast"
	"go/types"

	"golang.org/x/tools/go/types/typeutil"
)

// Bodies holds the functions and methods that a package defines.
type Bodies map[*types.Func]*ast.FuncDecl

// BodiesIn returns those that files define.
func BodiesIn(info *types.Info, files []*ast.File) Bodies {
	all := Bodies{}
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				if fn, ok := info.Defs[decl.Name].(*types.Func); ok {
					all[fn] = decl
				}
			}
		}
	}
	return all
}

// CalledBy returns the function that call is certain to run, if the package defines it.
func (b Bodies) CalledBy(info *types.Info, call *ast.CallExpr) (*types.Func, *ast.FuncDecl) {
	if fn := typeutil.StaticCallee(info, call); fn != nil && b[fn.Origin()] != nil {
		return fn.Origin(), b[fn.Origin()]
	}
	return nil, nil
}
