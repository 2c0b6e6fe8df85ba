package load

import (
	"fmt"
	"go/types"
	"io/fs"
	"path/filepath"
	"runtime/debug"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/gen"
	"github.com/vixvet/vixvet/internal/wiring/facts"
)

// analyze extracts a package's facts and, if it is matched, applies the rules.
func (u *unit) analyze(pkg *types.Package) (err error) {
	defer func() {
		if r := recover(); r != nil {
			err = fmt.Errorf("internal error: %v\n%s", r, debug.Stack())
		}
	}()
	u.summary = summary{Checked: u.Matched, Planned: u.planned}

	result, err := facts.Analyzer.Run(u.pass(facts.Analyzer, pkg))
	if err != nil {
		return err
	}
	if !u.Matched {
		return nil
	}
	for _, a := range u.analyzers {
		pass := u.pass(a, pkg)
		pass.ResultOf = map[*analysis.Analyzer]any{facts.Analyzer: result}
		if _, err := a.Run(pass); err != nil {
			return err
		}
	}
	if u.planned {
		u.summary.Plan = gen.Plan(u.pass(facts.Analyzer, pkg), result.(*facts.Result).Declared)
	}
	return nil
}

// pass offers what vixvet's analyzers use: one fact, [facts.Index], on packages,
// from direct imports.
func (u *unit) pass(a *analysis.Analyzer, pkg *types.Package) *analysis.Pass {
	return &analysis.Pass{
		Analyzer:     a,
		Fset:         u.fset,
		Files:        u.files,
		OtherFiles:   u.paths(u.OtherFiles),
		IgnoredFiles: u.paths(u.IgnoredFiles),
		Pkg:          pkg,
		TypesInfo:    u.info,
		TypesSizes:   u.sizes(),
		Module:       u.Module,
		ReadFile:     u.readFile,
		Report: func(d analysis.Diagnostic) {
			u.summary.Findings = append(u.summary.Findings, u.finding(d))
		},
		ExportPackageFact: func(fact analysis.Fact) {
			u.index = fact.(*facts.Index)
			u.summary.Indexed, u.summary.Own = true, u.index.Own()
		},
		ImportPackageFact: func(from *types.Package, fact analysis.Fact) bool {
			i, ok := u.find(from.Path())
			if !ok || u.imports[i].index == nil {
				return false
			}
			u.summary.Inherits = append(u.summary.Inherits, i)
			*fact.(*facts.Index) = *u.imports[i].index
			return true
		},
	}
}

// readFile reads only what the package's key covers.
func (u *unit) readFile(name string) ([]byte, error) {
	own := filepath.Dir(name) == u.Dir && slices.Contains(u.readable(), filepath.Base(name))
	if !own && !slices.Contains(u.Compiled, name) {
		return nil, &fs.PathError{Op: "read", Path: name, Err: fs.ErrNotExist}
	}
	return u.src.content(name)
}
