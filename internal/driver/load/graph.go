package load

import (
	"context"
	"go/token"
	"go/types"
	"runtime"
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/analyzers"
	"github.com/vixvet/vixvet/internal/driver/cache"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/wiring/facts"
)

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

func newGraph(cfg Config, b *build, src *snapshot, store *cache.Cache, l *listing) *graph {
	g := &graph{build: b, cfg: cfg, src: src, store: store, analyzers: analyzers.All(), fset: token.NewFileSet()}
	for _, p := range l.Packages {
		n := &node{listed: p, usesRuntime: runtimeapi.InRuntime(p.Path), library: true}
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
		n.join()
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
