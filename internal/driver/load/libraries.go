package load

import (
	"bytes"
	"go/types"
	"regexp"
	"sync"

	"golang.org/x/tools/go/gcexportdata"

	"github.com/vixvet/vixvet/internal/driver/cache"
)

// The cache keeps export data for the libraries that other packages import
// directly. A game's own packages are read from source instead: export data
// repeats every type that it mentions, so along a chain of imports it would grow
// with the square of the length.

// importLibraries takes the types of libs from the cache, all or none: export data
// brings its own copy of the packages that it mentions, which would not be
// identical to those checked from source.
func (g *graph) importLibraries(libs []*node) bool {
	universe := map[string]*types.Package{"unsafe": types.Unsafe}
	for _, n := range libs {
		if n.Path == "unsafe" {
			continue
		}
		data, ok := cache.Get[[]byte](g.store, n.key)
		if !ok {
			return false
		}
		if _, err := gcexportdata.Read(bytes.NewReader(data), g.fset, universe, n.Path); err != nil {
			return false
		}
	}
	for _, n := range libs {
		n.types, n.needed = universe[n.Path], false
	}
	return true
}

func (g *graph) saveLibraries(libs []*node) {
	if g.store == nil {
		return
	}
	var wg sync.WaitGroup
	for _, n := range libs {
		wg.Go(func() {
			var data bytes.Buffer
			if n.types != nil && n.types != types.Unsafe && gcexportdata.Write(&data, g.fset, n.types) == nil {
				cache.Put(g.store, n.key, data.Bytes())
			}
		})
	}
	wg.Wait()
}

var undefinedImport = regexp.MustCompile(`undefined: \S+\.\P{Lu}`)

// mayLackName reports whether err might be worded otherwise without the cache.
// Export data has no unexported names, so it calls "undefined: lib.name" what
// source calls "name not exported".
func (g *graph) mayLackName(err error) bool {
	return g.store != nil && undefinedImport.MatchString(err.Error())
}
