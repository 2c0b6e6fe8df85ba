// Package systems holds the rules about systems and their frames, one to a file.
package systems

import "github.com/vixvet/vixvet/internal/rule"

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
