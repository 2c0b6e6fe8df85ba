// Package frame runs a game's systems in order, frame after frame.
//
// A system is a type with an Update method. It says when it runs through blank
// fields, and its constructor's parameters are the services that it needs:
//
//	//vixen:gamesystem
//	type Restock struct {
//		_ frame.InLateUpdate
//		_ frame.After[Sell]
//
//		warehouse *Warehouse
//	}
//
//	func NewRestock(w *Warehouse) *Restock { return &Restock{warehouse: w} }
//
// A marker comment makes "vixvet gen" write the call of the constructor. With
// //vixen:gamesystem, a host or [Loop.AddDeclared] then builds the system. With
// //vixen:system it runs only where a scene or a module lists it, as [Of] and
// [Loop.Load] show. A system without a marker is added by hand with [Loop.Add],
// and its fields mean the same.
//
// # Order
//
// Phases run in order. Within one, the loop always takes the earliest-added
// system whose [After] and [Before] edges allow it. Declared systems are added
// by package path and then by type name. So without After or Before they run in
// alphabetical order, and renaming one can move it. If an order matters, write
// the edge.
//
// # Tracing
//
// While [runtime/trace] is on, each call of a system's Update or Draw is a region
// with the system's [Name], which "go tool trace" lists under user-defined regions.
package frame

import (
	"time"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/runtime/internal/fault"
	"github.com/vixvet/vixvet/runtime/internal/typeof"
)

// A System is one step of the frame. If it is also an [io.Closer], it is closed
// with its loop.
type System interface {
	// Update runs in the system's phase. An error ends the frame.
	Update(Tick) error
}

// A Drawer is a [System] that also draws. Whatever their own phases, drawers
// are drawn as [Render] begins, in the frame's order. To be handed the screen
// instead of the time, see [DrawOn].
type Drawer interface {
	// Draw runs once in each [Loop.Draw]. An error ends the frame.
	Draw(Tick) error
}

// A Conditional is a [System] that can pause. A paused system is still drawn,
// and keeps its place in the order.
type Conditional interface {
	// ShouldRun is asked before each Update, with the same Tick, so in
	// FixedUpdate once for each step. If it returns false, Update is skipped.
	ShouldRun(Tick) bool
}

// A Tick is the game's time, as one call of Update or Draw sees it.
type Tick struct {
	// Delta is the time that this frame covers. In FixedUpdate it is the fixed step.
	Delta time.Duration
	// Total is the sum of the Deltas so far, this one included. In FixedUpdate
	// it is the sum of the fixed steps. It stops at the largest Duration.
	Total time.Duration
	// Frame counts frames from 1.
	Frame uint64
	// Alpha is how far this frame reaches past its last fixed step, as a
	// fraction of a step in [0, 1), for interpolation. In FixedUpdate it is 0.
	Alpha float64
}

// A Phase is a stage of the frame.
type Phase int

// The phases, in the order that they run. [Loop.Simulate] runs EarlyUpdate to
// LateUpdate, and [Loop.Draw] the rest.
const (
	EarlyUpdate Phase = iota // before anything else
	Input                    // reading devices and the network
	FixedUpdate              // once for each fixed step due, so perhaps not at all
	Update                   // game logic; the phase of a system that names none
	Animation                // poses that follow from the logic
	LateUpdate               // cameras, and whatever else follows the rest
	PreRender                // preparing to draw
	Render                   // drawing, after every Drawer
	PostRender               // after everything else
)

// String returns the name of the phase's constant.
func (p Phase) String() string { return order.Phase(p).String() }

// Func returns a system that calls update in the given phase, and goes by name
// in errors and in [Loop.String]. No edge can name it alone. Func panics if
// update is nil or phase is none of the nine.
func Func(name string, phase Phase, update func(Tick) error) System {
	if update == nil {
		panic(fault.Misuse("frame.Func %q at %v: the function is nil", name, fault.Caller()))
	}
	if !order.Phase(phase).Valid() {
		panic(fault.Misuse("frame.Func %q at %v: %v is no phase", name, fault.Caller(), phase))
	}
	return &funcSystem{name, phase, update}
}

type funcSystem struct {
	name   string
	phase  Phase
	update func(Tick) error
}

func (f *funcSystem) Update(t Tick) error { return f.update(t) }

// Name returns what s is called in errors and in [Loop.String]: the name given
// to [Func], or else its type without the pointer, such as shop.Restock.
func Name(s System) string {
	switch s := s.(type) {
	case nil:
		return "<nil>"
	case *funcSystem:
		return s.name
	}
	return typeof.Value(s).String()
}
