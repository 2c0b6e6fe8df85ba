package load

import (
	"slices"
	"strconv"

	"github.com/vixvet/vixvet/internal/driver/cache"
	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/gen"
	"github.com/vixvet/vixvet/internal/wiring/facts"
)

// A summary is what the cache keeps of an analyzed package.
type summary struct {
	Indexed  bool   // whether it has an index at all
	Own      []byte // its share of that
	Inherits []int  // the imports whose indexes make up the rest

	Checked  bool // whether the rules ran
	Findings []finding.Finding

	Planned bool // whether the generator ran
	Plan    *gen.Output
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

// readable returns the files that the analyzers may read.
func (n *node) readable() []string { return slices.Concat(n.GoFiles, n.IgnoredFiles, n.OtherFiles) }

// join makes n's index from its summary, even if that is fresh, so that importers
// see the same with and without the cache.
func (n *node) join() {
	var inherited []*facts.Index
	for _, i := range n.summary.Inherits {
		inherited = append(inherited, n.imports[i].index)
	}
	if n.summary.Indexed && n.index == nil {
		n.index = facts.Join(n.summary.Own, inherited)
	}
}
