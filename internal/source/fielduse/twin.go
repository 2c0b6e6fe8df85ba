package fielduse

import (
	"go/ast"
	"go/types"
	"slices"
)

// MayBeCopiedIn reports whether files may fill a field without naming it, from
// the like field of a twin: another struct with the same field names.
//
//	type options struct{ world *World }
//	type Regrow struct{ world *World }
//	func NewRegrow(o options) Regrow { return Regrow(o) }
//
// That takes a conversion, unless one of the two structs has no name, or
// generic code does the converting.
func MayBeCopiedIn(info *types.Info, files []*ast.File, field *types.Var) bool {
	var structs, unnamed, converted []*types.Struct
	generic := false
	for _, file := range files {
		ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
			switch n := n.(type) {
			case *ast.StructType:
				if s := StructOf(info.TypeOf(n)); s != nil {
					structs = append(structs, s)
					if spec, ok := stack[len(stack)-1].(*ast.TypeSpec); !ok || spec.Assign.IsValid() {
						unnamed = append(unnamed, s)
					}
				}
			case *ast.CallExpr:
				if to := info.Types[n.Fun]; to.IsType() && len(n.Args) == 1 && !info.Types[n.Args[0]].IsNil() {
					_, toParam := types.Unalias(to.Type).(*types.TypeParam)
					generic, converted = generic || toParam, append(converted, StructOf(to.Type))
				}
			}
			return true
		})
	}
	i := slices.IndexFunc(structs, func(s *types.Struct) bool { return slices.Contains(slices.Collect(s.Fields()), field) })
	if i < 0 {
		return true
	}
	own := structs[i]
	alike := func(s *types.Struct) bool {
		return s != nil && slices.EqualFunc(slices.Collect(s.Fields()), slices.Collect(own.Fields()), func(a, b *types.Var) bool { return a.Name() == b.Name() })
	}
	return slices.ContainsFunc(structs, func(s *types.Struct) bool { return s != own && alike(s) }) &&
		(generic || slices.ContainsFunc(unnamed, alike) || slices.ContainsFunc(converted, alike))
}
