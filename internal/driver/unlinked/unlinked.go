// Package unlinked finds the packages of systems that no program links: the one
// rule that needs to see a whole module at once.
package unlinked

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/analyzers/gamesystem"
	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/driver/load"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

// Report puts each finding of VXS0909 before the other findings of its package.
func Report(result *load.Result) error {
	linked := map[string]bool{}
	programs := map[string][]string{} // by module
	var workspace []string            // the programs of all modules
	for _, p := range result.Packages {
		if p.Name != "main" || p.Index == nil {
			continue
		}
		// Only with one of these does it matter which declarations are linked.
		if prog := program.Load(p.Index); prog != nil && prog.Reaches(runtimeapi.Start, runtimeapi.Play, runtimeapi.AddDeclared, runtimeapi.AddDeclaredFunc, runtimeapi.Of, runtimeapi.Declared) {
			for path := range p.Index.Paths() {
				linked[path] = true
			}
			if prog.Boots() {
				programs[p.Module] = append(programs[p.Module], p.Path)
				workspace = append(workspace, p.Path)
			}
		}
	}

	var elsewhere map[string]bool
	for _, p := range result.Packages {
		if linked[p.Path] || workspace == nil || !slices.Contains(result.Whole, p.Module) {
			continue
		}
		systems := declared(p)
		if systems == nil {
			continue
		}
		if elsewhere == nil {
			elsewhere = linkedElsewhere(result, linked)
		}
		if !elsewhere[p.Path] {
			scope, candidates := "module", programs[p.Module]
			if candidates == nil {
				scope, candidates = "workspace", workspace
			}
			f, err := describe(p, systems, scope, candidates)
			if err != nil {
				return err
			}
			p.Findings = slices.Insert(p.Findings, 0, f)
		}
	}
	return nil
}

// declared returns a package's systems in source order, or none if the rule is suppressed on one.
func declared(p *load.Package) []facts.System {
	if p.Index == nil {
		return nil
	}
	var systems []facts.System
	for _, s := range p.Index.Record().Systems {
		if !s.Declared() {
			continue
		}
		if p.Index.View().Ignored(gamesystem.Unlinked.Code, s.Place()) {
			return nil
		}
		systems = append(systems, s)
	}
	slices.SortFunc(systems, func(a, b facts.System) int { return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line)) })
	return systems
}

func describe(p *load.Package, systems []facts.System, scope string, programs []string) (finding.Finding, error) {
	const shown = 3
	var names []string
	for _, s := range systems[:min(len(systems), shown)] {
		names = append(names, s.Type.Name())
	}
	what := strings.Join(names, ", ")
	if len(systems) > shown {
		what += fmt.Sprintf(" and %d more", len(systems)-shown)
	}
	remedy := fmt.Sprintf("add import _ %q to %s", p.Path, programs[0])
	if p.Name == "main" {
		remedy = "start a host in it, or remove the markers"
	} else if len(programs) > 1 {
		remedy = fmt.Sprintf("add import _ %q to a program, such as %s", p.Path, programs[0])
	}

	f := finding.Finding{Code: gamesystem.Unlinked.Code}
	f.Message = fmt.Sprintf("%s: package %s declares %s, but no program of the %s links it, so its systems never run; %s", f.Code, p.Path, what, scope, remedy)

	// Facts have no columns.
	fset := token.NewFileSet()
	for _, name := range p.Files {
		file, err := parser.ParseFile(fset, name, nil, parser.SkipObjectResolution)
		if err != nil {
			return f, err
		}
		for n := range ast.Preorder(file) {
			if spec, ok := n.(*ast.TypeSpec); ok && spec.Name.Name == names[0] && fset.Position(spec.Pos()).Line == systems[0].Line {
				start, end := fset.PositionFor(spec.Name.Pos(), false), fset.PositionFor(spec.Name.End(), false)
				f.File = name
				f.Start, f.End = finding.Position{Line: start.Line, Column: start.Column}, finding.Position{Line: end.Line, Column: end.Column}
				return f, nil
			}
		}
	}
	return f, fmt.Errorf("%s changed while it was being checked", p.Dir)
}
