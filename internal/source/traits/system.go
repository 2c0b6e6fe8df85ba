package traits

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A System is what source says of a type that is a frame.System, or is marked as one. A marked
// function is one too: it has the key that a type of its name would, and is its own constructor.
type System struct {
	Type typekey.Key // with holes, if it is generic
	File string
	Pos  place.Pos // of its name
	Traits

	Edges  []place.Pos   // of the fields that give After and then Before
	Embeds []typekey.Key // the structs without an Update, at any depth, which an edge may name as groups

	Func        bool
	Marker      Marker
	Constructor *Constructor // of a marked type that can be declared
	Hooks       []Hook

	Module string // as in [place.Place]
}

// A Marker is the comment that a type bears.
type Marker uint8

// The markers.
const (
	Unmarked   Marker = iota
	GameSystem        // //vixen:gamesystem
	Listed            // //vixen:system or //vixen:draw
	Misspelt          // one that has no effect, and a finding of its own
)

// A Constructor is the function that makes a marked system.
type Constructor struct {
	Name  symbol.Name
	File  string
	Pos   place.Pos
	Needs []typekey.Key
	Ticks []int // the parameters of a marked function that are given the Tick

	ByValue     bool // it returns a T, and not a *T
	Pure        bool // it changes nothing that outlives it, but for what it returns
	Ungenerated bool // no generated file calls it
}

// A Hook is a method called Draw, Close or ShouldRun, which a loop calls if its signature fits.
// A function that is marked //vixen:draw is its own hook.
type Hook struct {
	Name      symbol.Name // with the type that declares it, which may be an embedded one
	File      string
	Pos       place.Pos    // zero if it is promoted from another package
	Signature string       // if no loop can call it, or only one with the right screen
	Screen    typekey.Key  // the parameter of a Draw that frame.DrawOn may call
	Repair    []place.Edit // what gives it the signature that fits
	Pointer   bool         // a value of the system's type lacks it
}

// Fits reports whether every loop calls h.
func (h Hook) Fits() bool { return h.Signature == "" }

// HasHook reports whether s has the hook with the given name.
func (s *System) HasHook(name string) bool {
	return slices.ContainsFunc(s.Hooks, func(h Hook) bool { return h.Name.Last() == name })
}

// IsDraw reports whether s is a function that is marked //vixen:draw.
func (s *System) IsDraw() bool { return s.Func && s.Hooks != nil }

// Declared reports whether s is part of the frame of every host in a program that links it.
func (s *System) Declared() bool {
	return s.Marker == GameSystem && s.Constructor != nil && !s.Place().InTest()
}

// Place returns where the type is declared.
func (s *System) Place() place.Place { return s.At(s.File, s.Pos) }

// At returns a place in the type's package.
func (s *System) At(file string, pos place.Pos) place.Place {
	path, _ := s.Type.Origin()
	return place.Place{Module: s.Module, Package: path, File: file, Pos: pos}
}
