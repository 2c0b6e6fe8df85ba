// Package load runs the analyzers for the vixvet command. It gives the answers
// of any other driver, but compiles nothing, reads function bodies only where
// they can matter, and redoes only what an edit can have changed.
//
// A run has four steps:
//
//  1. Read the main modules' source into a snapshot, which every later step uses.
//  2. List the packages. The go command is asked only if a file came or went, or
//     the part of one above its first declaration changed.
//  3. Key each package by its files and by the keys of its imports.
//  4. Type-check and analyze the packages whose key is not in the cache.
//
// The generator's own output is loaded as if it were empty, so that a stale file
// cannot block its repair.
package load

import (
	"cmp"
	"context"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/driver/atomicfile"
	"github.com/vixvet/vixvet/internal/driver/cache"
	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/gen"
	"github.com/vixvet/vixvet/internal/wiring/facts"
)

// A Config says how to load. The environment, VIXVET_CACHE included, is the process's.
type Config struct {
	Dir   string // where patterns are resolved; the current directory if empty
	Tags  string // as for go build -tags; if empty, those in GOFLAGS apply
	Plans bool   // whether to work out what the generator would write

	// Progress, if not nil, is called as packages are finished, by one goroutine at a time.
	Progress func(done, total int)
}

// A Result is what a run found.
type Result struct {
	Packages []*Package // those that the patterns matched, by path
	Whole    []string   // the main modules of which they matched every package, by path

	// Area is where a fix or the generator may write.
	Area atomicfile.Area

	// Plans are for regen.Apply, if Config.Plans asked for them. They also cover the
	// folders that would match but for this build's excluding all their files.
	Plans []*gen.Output
}

// A Package is a matched package, together with its tests.
type Package struct {
	Path, Name, Dir string
	Module          string            // the module's path; empty in the standard library
	Files           []string          // the Go files of this build, tests aside; absolute
	Findings        []finding.Finding // by file and position
	Index           *facts.Index      // of the package without its tests; may be nil
}

// Run analyzes the packages that patterns match, by default "./...". If any of
// them or of their dependencies does not load or compile, the error has a line
// for each cause.
func Run(ctx context.Context, cfg Config, patterns ...string) (*Result, error) {
	if len(patterns) == 0 {
		patterns = []string{"./..."}
	}
	b, err := newBuild(ctx, cfg)
	if err != nil {
		return nil, err
	}
	store := cache.Open()
	defer store.Trim()

	src := newSnapshot(b.roots)
	list, err := listCached(ctx, b, src, store, patterns)
	if err != nil {
		return nil, cmp.Or(ctx.Err(), err)
	}
	g := newGraph(cfg, b, src, store, list)
	if err := g.run(ctx); err != nil {
		if g.mayLackName(err) {
			cfg.Progress = nil
			err = cmp.Or(newGraph(cfg, b, src, nil, list).run(ctx), err)
		}
		return nil, err
	}
	result := &Result{Packages: merge(g.nodes), Whole: list.Whole}
	result.Area = atomicfile.Area{Modules: b.roots, ModCache: b.env["GOMODCACHE"]}
	if cfg.Plans {
		result.Plans = g.plans(list.Excluded)
	}
	return result, nil
}

// merge gathers each matched package and its test variants into one Package.
func merge(nodes []*node) []*Package {
	variants := make(map[string][]*node)
	for _, n := range nodes {
		if n.Matched && n.ForTest != "" {
			variants[n.ForTest] = append(variants[n.ForTest], n)
		}
	}
	var pkgs []*Package
	for _, n := range nodes {
		if !n.Matched || n.ForTest != "" {
			continue
		}
		p := &Package{Path: n.Path, Name: n.Name, Dir: n.Dir, Files: n.paths(n.GoFiles), Index: n.index}
		if n.Module != nil {
			p.Module = n.Module.Path
		}
		for _, v := range append(variants[n.Path], n) {
			p.Findings = append(p.Findings, v.summary.Findings...)
		}
		slices.SortStableFunc(p.Findings, compareFindings)
		p.Findings = slices.CompactFunc(p.Findings, func(a, b finding.Finding) bool { return compareFindings(a, b) == 0 })
		pkgs = append(pkgs, p)
	}
	slices.SortFunc(pkgs, func(a, b *Package) int { return strings.Compare(a.Path, b.Path) })
	return pkgs
}

func compareFindings(a, b finding.Finding) int {
	return cmp.Or(
		strings.Compare(a.File, b.File),
		cmp.Compare(a.Start.Line, b.Start.Line),
		cmp.Compare(a.Start.Column, b.Start.Column),
		strings.Compare(a.Message, b.Message),
	)
}
