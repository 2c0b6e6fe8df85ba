// Package analyzers stands in for vixvet's own in the drivers' baselines.
package analyzers

import "golang.org/x/tools/go/analysis"

type fact struct{}

func (*fact) AFact() {}

// All returns one analyzer that does nothing. As it declares a fact, a driver
// must run it on every dependency.
func All() []*analysis.Analyzer {
	return []*analysis.Analyzer{{
		Name:             "vixvet",
		Doc:              "do nothing",
		FactTypes:        []analysis.Fact{new(fact)},
		RunDespiteErrors: true,
		Run:              func(*analysis.Pass) (any, error) { return nil, nil },
	}}
}
