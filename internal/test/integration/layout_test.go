package integration

import (
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/vixvet/vixvet/internal/test/gametest"
)

// TestLayout holds the folders of internal to the order in which data passes through them.
func TestLayout(t *testing.T) {
	const root = "github.com/vixvet/vixvet/"
	layers := []string{"judge", "source", "wiring", "rule", "gen", "describe", "driver", "test"}
	layer := func(path string) (int, bool) {
		rest, internal := strings.CutPrefix(path, root+"internal/")
		folder, _, _ := strings.Cut(rest, "/")
		return slices.Index(layers, folder), internal
	}
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedImports, Dir: gametest.Checkout()}, "./internal/...", "./runtime/...")
	if err != nil || len(pkgs) == 0 {
		t.Fatalf("%d packages, %v", len(pkgs), err)
	}
	for _, pkg := range pkgs {
		own, internal := layer(pkg.PkgPath)
		if !internal {
			own = 0 // the runtime links the judges alone
		} else if own < 0 {
			t.Errorf("%s is in none of %v", pkg.PkgPath, layers)
		}
		for path := range pkg.Imports {
			if theirs, internal := layer(path); internal && theirs > own {
				t.Errorf("%s imports %s, which comes later", pkg.PkgPath, path)
			}
		}
	}
}
