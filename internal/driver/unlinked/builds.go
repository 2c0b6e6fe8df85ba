package unlinked

import (
	"go/ast"
	"go/parser"
	"go/token"
	"maps"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/driver/load"
	"github.com/vixvet/vixvet/internal/gen"
	"github.com/vixvet/vixvet/internal/source/importpath"
)

// linkedElsewhere returns the packages that may be linked where the run did not
// look: under other build constraints, or in another module of the workspace.
// They are all that the linked packages import in any of their files, and all
// that a possible program with a file outside the run does.
func linkedElsewhere(result *load.Result, linked map[string]bool) map[string]bool {
	analyzed := map[string]bool{}
	for _, p := range result.Packages {
		for _, name := range p.Files {
			analyzed[name] = true
		}
	}

	imports, imported := map[string][]string{}, map[string]bool{}
	todo := slices.Collect(maps.Keys(linked))
	var starters []string // the packages with an init function outside the run
	for src := range result.Sources {
		if strings.HasSuffix(src.Name, "_test.go") {
			continue
		}
		mode := parser.ParseComments | parser.SkipObjectResolution
		if analyzed[src.Name] {
			mode = parser.ImportsOnly
		}
		file, _ := parser.ParseFile(token.NewFileSet(), src.Name, src.Data, mode) // an excluded file need not parse
		if !analyzed[src.Name] {
			switch {
			case !gen.InSomeBuild(src.Name, file):
				continue
			case file.Name.Name == "main":
				todo = append(todo, src.Package)
			case slices.ContainsFunc(file.Decls, isInit):
				starters = append(starters, src.Package)
			}
		}
		for _, spec := range file.Imports {
			path := importpath.Of(spec)
			imports[src.Package], imported[path] = append(imports[src.Package], path), true
		}
	}
	// One that nothing imports may be a mobile binding.
	todo = append(todo, slices.DeleteFunc(starters, func(path string) bool { return imported[path] })...)

	reached := map[string]bool{}
	for len(todo) > 0 {
		next := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; !reached[next] {
			reached[next] = true
			todo = append(todo, imports[next]...)
		}
	}
	return reached
}

func isInit(d ast.Decl) bool {
	fn, ok := d.(*ast.FuncDecl)
	return ok && fn.Recv == nil && fn.Name.Name == "init"
}
