// Package facts holds the one silent analyzer, which reads a package into plain
// data for the rules, the generator and the reports.
package facts

import (
	"reflect"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/decl"
	"github.com/vixvet/vixvet/internal/suppress"
)

// Analyzer extracts the facts. It reports nothing.
var Analyzer = &analysis.Analyzer{
	Name:             "vixvetfacts",
	Doc:              "read a game's systems, services and modules for the vixvet rules",
	Run:              run,
	RunDespiteErrors: true,
	FactTypes:        []analysis.Fact{new(Index)},
	ResultType:       reflect.TypeFor[*Result](),
}

// A Result is what the rules know about the package under analysis.
type Result struct {
	Index        *Index // nil if there is nothing to tell of the package or its imports
	Suppressions []suppress.Directive
	Declared     *decl.Package
}

func run(pass *analysis.Pass) (any, error) {
	return &Result{
		Suppressions: suppress.Read(pass.Fset, pass.Files),
		Declared:     decl.Read(pass.Fset, pass.Files, pass.Pkg, pass.TypesInfo),
	}, nil
}
