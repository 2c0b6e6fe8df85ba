package load

import (
	"iter"
	"os"
	"path"
	"path/filepath"

	"golang.org/x/mod/modfile"
)

// A Source is one of the user's Go files in a main module, whether or not the
// patterns matched it or this build compiles it.
type Source struct {
	Package string // the import path of its folder
	Name    string // absolute
	Data    []byte
}

// sources yields the Go files of the main modules, as the run read them, without
// those that the generator wrote.
func (b *build) sources(src *snapshot) iter.Seq[Source] {
	return func(yield func(Source) bool) {
		for _, root := range b.roots {
			manifest, _ := os.ReadFile(filepath.Join(root, "go.mod")) // the go command has accepted it
			module := modfile.ModulePath(manifest)
			for _, dir := range src.modules[root] {
				rel, _ := below(root, dir)
				for _, f := range src.folders[dir] {
					if filepath.Ext(f.name) == ".go" && !f.output && !yield(Source{path.Join(module, filepath.ToSlash(rel)), f.name, f.data}) {
						return
					}
				}
			}
		}
	}
}
