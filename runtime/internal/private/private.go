// Package private gives packages gameplay and host the few operations of package
// frame that are no part of its API. Package frame sets the variables in its
// init. It imports this package, which therefore cannot name its types.
package private

import (
	"reflect"

	"github.com/vixvet/vixvet/internal/judge/order"
)

// A Loop is the private side of a *frame.Loop.
type Loop interface {
	// OnDuplicate has the loop call report for each marked type that it holds
	// more than once: now, and whenever a second system of such a type joins.
	OnDuplicate(report func(system reflect.Type))

	// AfterFrame calls f at once, or during a frame when that ends, in order with
	// Add and Close. The frame then returns the error.
	AfterFrame(f func() error) error

	// Scene counts the calls of Close and Load.
	Scene() uint64
}

var (
	// LoopOf takes a *frame.Loop.
	LoopOf func(loop any) Loop

	// SetPhase makes the system of a *frame.Declaration run in the given phase.
	// Only a module may do that: elsewhere a system's type decides its phase.
	SetPhase func(declaration any, phase order.Phase)
)
