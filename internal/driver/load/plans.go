package load

import (
	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/gen"
)

// markPlanned chooses where the generator runs: on the fullest variant of each
// matched package, which is the one with its in-package tests if it has any.
func markPlanned(nodes []*node) {
	fullest := make(map[string]*node)
	for _, n := range nodes {
		if n.Matched && (fullest[n.Path] == nil || n.ForTest != "") {
			fullest[n.Path] = n
		}
	}
	for _, n := range fullest {
		n.planned = true
	}
}

// plans returns those of the planned packages, and of folders that this build excludes.
func (g *graph) plans(excluded []string) []*gen.Output {
	var plans []*gen.Output
	for _, n := range g.nodes {
		if n.planned && n.summary.Plan != nil {
			plans = append(plans, n.summary.Plan)
		}
	}
	for _, dir := range excluded {
		pass := &analysis.Pass{ReadFile: g.src.content}
		for _, f := range g.src.folders[dir] {
			pass.IgnoredFiles = append(pass.IgnoredFiles, f.name)
		}
		if plan := gen.Plan(pass, nil); plan != nil {
			plans = append(plans, plan)
		}
	}
	return plans
}
