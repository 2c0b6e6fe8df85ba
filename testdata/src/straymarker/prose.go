package straymarker

// ByHand has no //vixen:gamesystem marker.
type ByHand struct{}

// vixen:gamesystem is what the others say.
type Leading struct{}

// Wrapped has no
// vixen:gamesystem
// marker, and neither is it a
// vixen:gamesystem.
type Wrapped struct{}

// Example shows how:
//
//	//vixen:gamesystem
//	type T struct{}
type Example struct{}

// //vixen:gamesystem
type SwitchedOff struct{}

// Vixen game system
type Heading struct{}

// vixen: a female fox
type Fox struct{}

//vim:set ts=4
//go:generate echo //vixen:gamesystem
type Others struct{}

const quoted = `
//vixen:gamesystem
`

/*
//vixen:gamesystem
type Retired struct{}
*/
