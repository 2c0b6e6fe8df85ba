package gen

import (
	"go/ast"
	"strings"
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
