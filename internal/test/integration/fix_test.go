package integration

import (
	"testing"
)

// TestFixParity runs each driver's fixer on testdata/fixable.txtar until it has
// nothing more to do. The game must compile after each run, and end the same.
func TestFixParity(t *testing.T) {
	archive := readFile(t, "testdata", "fixable.txtar")
	fixed := func(fix func(dir string)) string {
		dir := newGame(t, archive)
		for before := ""; ; {
			after := readFile(t, dir, "main.go") + readFile(t, dir, "shop", "shop.go")
			if after == before {
				return after
			}
			before = after
			fix(dir)
			run(t, dir, 0, "go", "build", "./...")
		}
	}

	untouched := fixed(func(string) {})
	want := fixed(func(dir string) { run(t, dir, 1, program(t, "vixvet"), "-fix") })
	if want == untouched {
		t.Fatal("vixvet -fix changed nothing")
	}
	for driver, fix := range map[string]func(dir string){
		"go fix":        func(dir string) { run(t, dir, 0, "go", "fix", "-fixtool="+program(t, "vixvet"), "./...") },
		"golangci-lint": func(dir string) { lint(t, dir, 0, "--fix", "--issues-exit-code=0") },
	} {
		same(t, driver, []string{fixed(fix)}, []string{want})
	}
}
