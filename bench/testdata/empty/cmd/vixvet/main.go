// Vixvet is a tool for go vet that has only the empty analyzer.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/vixvet/vixvet/analyzers"
)

func main() { multichecker.Main(analyzers.All()...) }
