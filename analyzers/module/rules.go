// Package module holds the rules about a composition of gameplay modules, one to a file.
package module

import "github.com/vixvet/vixvet/internal/rule"

// Doc describes the analyzer that applies [Rules].
const Doc = "check how gameplay modules are composed, and the stats, tags and definitions that they declare"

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
