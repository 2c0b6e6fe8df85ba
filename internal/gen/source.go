package gen

import (
	"go/ast"
	"go/token"
	"path"
	"strings"

	"github.com/vixvet/vixvet/internal/source/importpath"
)

// A source is one of the user's files, compiled in this build or not.
type source struct {
	*ast.File
	when condition
	test bool
}

func newSource(filename string, file *ast.File, compiled bool) *source {
	when := conditionOf(filename, file)
	if when == always && !compiled {
		when = never // the go command knows a reason that is not in the file
	}
	when.now = compiled
	return &source{file, when, strings.HasSuffix(filename, "_test.go")}
}

// imported returns the path that a qualifier stands for in file, or "" if the
// syntax does not tell.
func imported(file *ast.File, qualifier string) string {
	var likely []string
	for _, spec := range file.Imports {
		switch p := importpath.Of(spec); {
		case spec.Name != nil && spec.Name.Name == qualifier:
			return p
		case spec.Name == nil && (importpath.UsualName(p) == qualifier || path.Base(p) == qualifier):
			likely = append(likely, p)
		}
	}
	if len(likely) != 1 {
		return ""
	}
	return likely[0]
}

// dotImported reports whether an unqualified name in file may be another package's.
func dotImported(file *ast.File, name string) bool {
	for _, spec := range file.Imports {
		if spec.Name != nil && spec.Name.Name == "." {
			return token.IsExported(name)
		}
	}
	return false
}
