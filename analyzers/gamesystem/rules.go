// Package gamesystem holds the rules about a game's frame, one to a file.
package gamesystem

import "github.com/vixvet/vixvet/internal/rule"

// Doc describes the analyzer that applies [Rules].
const Doc = "check the systems marked //vixen:gamesystem or //vixen:system, their services and their order"

// Rules lists the rules in order of code.
var Rules = []*rule.Rule{
	notSystem,
	notOneConstructor,
	abstract,
	undecided,
	doubled,
	early,
	dropped,
	strayMarker,
	stale,
	unregistered,
	twoClaims,
	unorderable,
	Unlinked,
	voidSuppression,
	Unadded,
	uncalled,
	unmarked,
	nilService,
	idleEdge,
	lostChange,
	neverSet,
}
