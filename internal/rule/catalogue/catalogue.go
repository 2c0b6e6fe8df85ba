// Package catalogue lists vixvet's rules. Each is one file in a folder below this one.
package catalogue

import (
	"slices"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/catalogue/content"
	"github.com/vixvet/vixvet/internal/rule/catalogue/modules"
	"github.com/vixvet/vixvet/internal/rule/catalogue/systems"
)

// Rules returns every rule, in order of code.
func Rules() []*rule.Rule { return slices.Concat(systems.Rules, modules.Rules, content.Rules) }
