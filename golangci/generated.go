package golangci

import (
	"fmt"
	"go/ast"
	"path/filepath"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/source/marker"
)

// outOfGenerated moves a finding in a generated file, which golangci-lint would
// hide, to the package clause of a written one.
func outOfGenerated(pass *analysis.Pass, d *analysis.Diagnostic) {
	hidden := slices.ContainsFunc(pass.Files, func(f *ast.File) bool {
		return f.FileStart <= d.Pos && d.Pos <= f.FileEnd && isGenerated(pass, f)
	})
	if home := writtenFile(pass); hidden && home != nil {
		at := pass.Fset.Position(d.Pos)
		d.Message += fmt.Sprintf(" (in the generated file %s:%d:%d)", filepath.Base(at.Filename), at.Line, at.Column)
		d.Pos, d.End, d.SuggestedFixes = home.Name.Pos(), home.Name.End(), nil
	}
}

// isGenerated is false for what cgo has made of a user's file, whose findings are shown there.
func isGenerated(pass *analysis.Pass, f *ast.File) bool {
	return ast.IsGenerated(f) && pass.Fset.Position(f.Package).Filename == pass.Fset.File(f.Package).Name()
}

// writtenFile returns the first file that is not generated, a test only if there is no other; or nil.
func writtenFile(pass *analysis.Pass) (test *ast.File) {
	for _, f := range pass.Files {
		switch {
		case isGenerated(pass, f):
		case !marker.InTest(pass.Fset, f.Package):
			return f
		case test == nil:
			test = f
		}
	}
	return test
}
