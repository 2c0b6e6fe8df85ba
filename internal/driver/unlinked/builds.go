package unlinked

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/driver/load"
	"github.com/vixvet/vixvet/internal/source/importpath"
	"github.com/vixvet/vixvet/internal/source/marker"
)

// linkedInOtherBuilds returns the packages that a program may link under other
// build constraints: all that the linked packages import in any of their files,
// and all that a main package with a file outside this build does.
func linkedInOtherBuilds(result *load.Result, linked map[string]bool) (map[string]bool, error) {
	g := graph{imports: map[string][]string{}, built: map[string]bool{}}
	roots := map[string]string{}
	for _, p := range result.Packages {
		for _, name := range p.Files {
			g.built[name] = true
		}
		if slices.Contains(result.Whole, p.Module) {
			roots[p.Module] = strings.TrimSuffix(p.Dir, filepath.FromSlash(strings.TrimPrefix(p.Path, p.Module)))
		}
	}
	for module, root := range roots {
		if err := g.read(module, root); err != nil {
			return nil, err
		}
	}

	reached := map[string]bool{}
	todo := g.mains
	for path := range linked {
		todo = append(todo, path)
	}
	for len(todo) > 0 {
		next := todo[len(todo)-1]
		if todo = todo[:len(todo)-1]; !reached[next] {
			reached[next] = true
			todo = append(todo, g.imports[next]...)
		}
	}
	return reached, nil
}

// A graph is the imports of every Go file of some modules, tests aside.
type graph struct {
	built   map[string]bool // the files of this build
	imports map[string][]string
	mains   []string // the main packages that have a file outside it
}

func (g *graph) read(module, root string) error {
	return fs.WalkDir(os.DirFS(root), ".", func(name string, d fs.DirEntry, err error) error {
		if err != nil || name == "." {
			return err
		}
		file := filepath.Join(root, name)
		hidden := strings.HasPrefix(d.Name(), ".") || strings.HasPrefix(d.Name(), "_")
		if d.IsDir() {
			if _, err := os.Stat(filepath.Join(file, "go.mod")); err == nil || hidden || d.Name() == "testdata" || d.Name() == "vendor" {
				return fs.SkipDir
			}
			return nil
		}
		if hidden || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") || marker.IsGenerated(name) {
			return nil
		}
		syntax, _ := parser.ParseFile(token.NewFileSet(), file, nil, parser.ImportsOnly) // an excluded file need not parse
		if syntax == nil {
			return nil
		}
		pkg := path.Join(module, path.Dir(name))
		for _, spec := range syntax.Imports {
			g.imports[pkg] = append(g.imports[pkg], importpath.Of(spec))
		}
		if syntax.Name.Name == "main" && !g.built[file] {
			g.mains = append(g.mains, pkg)
		}
		return nil
	})
}
