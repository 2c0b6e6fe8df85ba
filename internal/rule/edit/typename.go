package edit

import (
	"go/ast"
	"go/token"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/source/typekey"
)

// TypeName returns how to write a package-level type without type arguments at
// pos, with the edit that imports its package if need be. It fails if the type
// cannot be named there.
func (w *Writer) TypeName(file *ast.File, pos token.Pos, t typekey.Key) (string, []analysis.TextEdit, bool) {
	path, name := t.Origin()
	if path == "" || name != t.Name() || w.Source(file) == nil {
		return "", nil, false
	}
	var qualifier string
	var edits []analysis.TextEdit
	if here := w.pass.Pkg.Path(); path != here {
		parent := path[:max(0, strings.LastIndex(path+"/", "/internal/"))]
		if !token.IsExported(name) || parent != "" && !strings.HasPrefix(here+"/", parent+"/") {
			return "", nil, false
		}
		pkgName, _, _ := strings.Cut(t.String(), ".")
		qualifier, edits = w.imported(file, path, pkgName)
	}

	first, _, _ := strings.Cut(qualifier+name, ".")
	scope, _ := w.pass.Pkg.Scope().Innermost(pos).LookupParent(first, pos)
	shadowed := scope != nil && scope != w.pass.Pkg.Scope() && scope != w.pass.TypesInfo.Scopes[file]
	return qualifier + name, edits, !shadowed
}
