// Package vettool answers the protocol by which go vet and go fix call a tool.
package vettool

import (
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/vixvet/vixvet/analyzers"
	"github.com/vixvet/vixvet/internal/driver/fix"
	"github.com/vixvet/vixvet/internal/driver/gocmd"
)

// Invoked reports whether the program's arguments come from go vet or go fix.
func Invoked(args []string) bool {
	if len(args) == 0 {
		return false
	}
	last := args[len(args)-1]
	if info, err := os.Stat(last); err == nil && strings.HasSuffix(last, ".cfg") {
		return !info.IsDir() // a package may be called game.cfg
	}
	return len(args) == 1 && (last == "-V=full" || last == "-flags")
}

// Main serves the request in [os.Args] and exits. It returns only if it cannot.
func Main() error {
	all := analyzers.All()
	switch last := &os.Args[len(os.Args)-1]; *last {
	case "-flags":
	case "-V=full":
		// This is asked once a run, and the go command shows the error.
		if err := gocmd.Readable(os.Getenv("GOVERSION")); err != nil {
			return err
		}
	default:
		if slices.Contains(os.Args, "-fix") {
			all = mapped(all, fix.Compatible)
		}
		var err error
		if *last, all, err = guardCache(*last, all); err != nil {
			return err
		}
	}
	multichecker.Main(all...)
	panic("unreachable")
}

func mapped(all []*analysis.Analyzer, wrap func(*analysis.Analyzer) *analysis.Analyzer) []*analysis.Analyzer {
	wrapped := make([]*analysis.Analyzer, len(all))
	for i, a := range all {
		wrapped[i] = wrap(a)
	}
	return wrapped
}
