// Package differential tests that a finding is true, that a game which is clean
// under -strict boots, and that a fix does no harm. It writes random games, and
// holds what vixvet says of each against what the built game does.
// See docs/testing.md.
package differential
