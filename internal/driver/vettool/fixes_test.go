package vettool

import (
	"go/token"
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

func TestSavedFileGetsNoFix(t *testing.T) {
	dir := t.TempDir()
	name := filepath.Join(dir, "a.go")
	write := func(name, text string) {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	write(filepath.Join(dir, "go.mod"), "module game")
	write(name, "package a")

	fset := token.NewFileSet()
	pos := fset.AddFile(name, -1, len("package a")).Pos(0)
	guarded := guardFixes(unitchecker.Config{Dir: dir, GoFiles: []string{name}}, []*analysis.Analyzer{{
		Run: func(pass *analysis.Pass) (any, error) {
			pass.Report(analysis.Diagnostic{Pos: pos, SuggestedFixes: make([]analysis.SuggestedFix, 1)})
			return nil, nil
		},
	}})
	for text, want := range map[string]int{"package a": 1, "package b": 0} {
		write(name, text)
		got := -1
		if _, err := guarded[0].Run(&analysis.Pass{Fset: fset, Report: func(d analysis.Diagnostic) { got = len(d.SuggestedFixes) }}); err != nil || got != want {
			t.Errorf("with %q on disk there are %d fixes (%v), want %d", text, got, err, want)
		}
	}
}
