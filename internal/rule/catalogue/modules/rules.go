// Package modules holds the rules about a composition of gameplay modules, one to a file.
package modules

import "github.com/vixvet/vixvet/internal/rule"

// Rules lists the rules in order of code.
var Rules = []*rule.Rule{
	statTwice,
	definitionTwice,
	missingDependency,
	badContract,
	usedTwice,
	badDeclaration,
	undeclared,
}
