package load

import (
	"context"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/analyzers"
	"github.com/vixvet/vixvet/internal/cache"
	"github.com/vixvet/vixvet/internal/facts"
	"github.com/vixvet/vixvet/internal/finding"
	"github.com/vixvet/vixvet/internal/gen"
)

const runtimePrefix = "github.com/vixvet/vixvet/runtime/"

// A graph is the packages of one run.
type graph struct {
	*build
	cfg       Config
	src       *snapshot
	store     *cache.Cache
	analyzers []*analysis.Analyzer
	fset      *token.FileSet
	nodes     []*node // each after its imports
}

// A node is a package and what the run has learnt of it.
type node struct {
	*listed
	imports []*node // parallel to Imports
	key     cache.Key

	usesRuntime bool // it is part of the runtime, or imports it at any remove
	analyzed    bool // its function bodies are read and its facts extracted
	library     bool // neither it nor anything that it imports is analyzed
	planned     bool // the generator is to run on it

	stale    bool // it is analyzed, and the cache has no summary that will do
	needed   bool // it must be type-checked from source
	summary  summary
	index    *facts.Index
	types    *types.Package // nil unless it is needed or imported, and compiles
	failures []string
	done     chan struct{}
}

// A summary is what the cache keeps of an analyzed package.
type summary struct {
	Indexed bool   // whether it has an index at all
	Own     []byte // its share of that

	Checked  bool // whether the rules ran
	Findings []finding.Finding

	Planned bool // whether the generator ran
	Plan    *gen.Output
}

func newGraph(cfg Config, b *build, src *snapshot, store *cache.Cache, l *listing) *graph {
	g := &graph{build: b, cfg: cfg, src: src, store: store, analyzers: analyzers.All(), fset: token.NewFileSet()}
	for _, p := range l.Packages {
		n := &node{listed: p, usesRuntime: strings.HasPrefix(p.Path, runtimePrefix), library: true}
		for _, e := range p.Imports {
			dep := g.nodes[e.Package]
			n.imports = append(n.imports, dep)
			n.usesRuntime = n.usesRuntime || dep.usesRuntime
			n.library = n.library && dep.library
		}
		n.analyzed = n.Matched || n.usesRuntime || n.Module != nil && n.Module.Main
		n.library = n.library && !n.analyzed
		g.nodes = append(g.nodes, n)
	}
	if cfg.Plans {
		markPlanned(g.nodes)
	}
	return g
}

// run gives every analyzed package its summary and its index.
func (g *graph) run(ctx context.Context) error {
	g.walk(ctx, g.lookUp)
	imported := g.markNeeded()

	var (
		mu          sync.Mutex
		done, total int
	)
	for _, n := range g.nodes {
		if n.needed {
			total++
		}
	}
	g.walk(ctx, func(n *node) {
		if n.needed {
			g.check(n)
		}
		if !n.stale && n.summary.Indexed {
			n.index = facts.Join(n.summary.Own, n.importedIndexes())
		}
		if n.needed && g.cfg.Progress != nil {
			mu.Lock()
			defer mu.Unlock()
			done++
			g.cfg.Progress(done, total)
		}
	})
	if ctx.Err() != nil {
		return ctx.Err()
	}
	g.saveLibraries(imported)

	var failures []string
	for _, n := range g.nodes {
		failures = append(failures, n.failures...)
	}
	return joinLines(failures)
}

// walk visits each package after its imports, as many at once as there are processors.
func (g *graph) walk(ctx context.Context, visit func(*node)) {
	var wg sync.WaitGroup
	processors := make(chan struct{}, runtime.GOMAXPROCS(0))
	for _, n := range g.nodes {
		n.done = make(chan struct{})
		wg.Go(func() {
			defer close(n.done)
			for _, dep := range n.imports {
				<-dep.done
			}
			processors <- struct{}{}
			defer func() { <-processors }()
			if ctx.Err() == nil {
				visit(n)
			}
		})
	}
	wg.Wait()
}

// lookUp works out a package's key and fetches its summary.
func (g *graph) lookUp(n *node) {
	if g.store == nil {
		n.stale = n.analyzed
		return
	}
	in := g.inputs("package")
	in.Add(n.ID, n.Path, n.Name, strconv.FormatBool(n.analyzed))
	if m := n.Module; m != nil {
		in.Add(m.Path, m.Version, m.GoVersion, m.Dir)
	}
	in.Add(n.GoFiles...)
	in.Add(n.Compiled...) // the go command names cgo's output by a hash of its content
	names := n.GoFiles
	if n.analyzed {
		names = n.readable()
	}
	for _, name := range n.paths(names) {
		g.src.stamp(in, name)
	}
	for i, dep := range n.imports {
		in.AddKey(n.Imports[i].Path, dep.key)
	}
	n.key = in.Key()

	if n.analyzed {
		s, ok := cache.Get[summary](g.store, n.key)
		n.summary, n.stale = s, !ok || n.Matched && !s.Checked || n.planned && !s.Planned
	}
}

// markNeeded marks the stale packages and all that they import as needed, except
// for libraries whose types are in the cache. It returns the libraries to save.
func (g *graph) markNeeded() []*node {
	var imported []*node
	for _, n := range slices.Backward(g.nodes) {
		n.needed = n.needed || n.stale
		if n.needed && n.library {
			imported = append(imported, n)
		} else if n.needed {
			n.needImports()
		}
	}
	if g.importLibraries(imported) {
		return nil
	}
	for _, n := range slices.Backward(g.nodes) {
		if n.needed {
			n.needImports()
		}
	}
	return imported
}

func (n *node) needImports() {
	for _, dep := range n.imports {
		dep.needed = true
	}
}

// readable returns the files that the analyzers may read.
func (n *node) readable() []string { return slices.Concat(n.GoFiles, n.IgnoredFiles, n.OtherFiles) }

func (n *node) importedIndexes() []*facts.Index {
	var indexes []*facts.Index
	for _, dep := range n.imports {
		if dep.index != nil {
			indexes = append(indexes, dep.index)
		}
	}
	return indexes
}
