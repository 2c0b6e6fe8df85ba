// Package both links a cycle, but is no program.
package both

import (
	_ "github.com/vixvet/vixvet/testdata/src/unorderable/aim"
	_ "github.com/vixvet/vixvet/testdata/src/unorderable/brake"
)
