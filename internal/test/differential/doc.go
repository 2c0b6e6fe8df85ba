// Package differential tests the promise that if a game vets, it boots, and that no
// finding is false. It writes random games, and holds what vixvet says of each
// against what the built game does. See docs/proof.md.
package differential
