// Package place names a spot in source in a way that is the same on every
// machine, so that it can stand in a fact and in a message.
package place

import (
	"fmt"
	"go/token"
	"path/filepath"
	"strings"
)

// A Place is a line of a file of a package.
type Place struct {
	Package string `json:",omitempty"` // import path
	File    string `json:",omitempty"` // base name
	Line    int    `json:",omitempty"`
}

// Of returns the place of pos, which lies in the package with the given path.
func Of(fset *token.FileSet, pkg string, pos token.Pos) Place {
	p := fset.Position(pos)
	return Place{Package: pkg, File: filepath.Base(p.Filename), Line: p.Line}
}

// InTest reports whether p is in a test file.
func (p Place) InTest() bool { return strings.HasSuffix(p.File, "_test.go") }

// String returns importpath/file.go:line.
func (p Place) String() string { return fmt.Sprintf("%s/%s:%d", p.Package, p.File, p.Line) }
