// Package analyzers lists vixvet's analyzers, for a driver such as go vet, gopls
// or a multichecker of your own:
//
//	func main() { multichecker.Main(analyzers.All()...) }
package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/analyzers/gamesystem"
	"github.com/vixvet/vixvet/analyzers/module"
)

// All returns the analyzers. A diagnostic's category is its rule's code.
func All() []*analysis.Analyzer { return []*analysis.Analyzer{gamesystem.Analyzer, module.Analyzer} }
