package marker

import (
	"go/ast"
	"go/types"
	"strings"
)

// Names returns what a file declares at package level, a method as T.M.
func Names(file *ast.File) []string {
	var names []string
	for _, d := range file.Decls {
		switch d := d.(type) {
		case *ast.FuncDecl:
			name := d.Name.Name
			if d.Recv.NumFields() > 0 {
				name = strings.Trim(types.ExprString(d.Recv.List[0].Type), "*()") + "." + name
			}
			names = append(names, name)
		case *ast.GenDecl:
			for _, spec := range d.Specs {
				switch spec := spec.(type) {
				case *ast.TypeSpec:
					names = append(names, spec.Name.Name)
				case *ast.ValueSpec:
					for _, name := range spec.Names {
						names = append(names, name.Name)
					}
				}
			}
		}
	}
	return names
}
