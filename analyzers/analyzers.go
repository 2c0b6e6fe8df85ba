// Package analyzers lists vixvet's analyzers for every driver: the vixvet
// command, go vet, golangci-lint and gopls.
package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/analyzers/content"
	"github.com/vixvet/vixvet/analyzers/gamesystem"
	"github.com/vixvet/vixvet/analyzers/module"
	"github.com/vixvet/vixvet/internal/rule"
)

// All returns the analyzers. A diagnostic's category is its rule's code.
func All() []*analysis.Analyzer {
	catalogue := Rules()
	return []*analysis.Analyzer{
		rule.Analyzer("gamesystem", gamesystem.Doc, gamesystem.Rules, catalogue),
		rule.Analyzer("module", module.Doc, module.Rules, catalogue),
	}
}

// Rules returns every rule, in order of code.
func Rules() []*rule.Rule { return slices.Concat(gamesystem.Rules, module.Rules, content.Rules) }
