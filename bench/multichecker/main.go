// Multichecker is x/tools' stock driver with vixvet's analyzers.
package main

import (
	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/vixvet/vixvet/analyzers"
)

func main() { multichecker.Main(analyzers.All()...) }
