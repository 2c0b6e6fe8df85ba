package facts

import (
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/suppress"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A Record is what one package tells those that import it. It is not changed once made.
type Record struct {
	Path    string   `json:"-"`
	Main    bool     `json:"P,omitempty"` // it is a main package
	Systems []System `json:"S,omitempty"` // sorted by type

	Funcs    []*ir.Func                    `json:"F,omitempty"` // sorted by name
	Inits    []symbol.Name                 `json:"N,omitempty"` // the wiring code that runs before main, in order
	Roots    []symbol.Name                 `json:"R,omitempty"` // the constructors of its declared systems that wire
	Builders []symbol.Name                 `json:"B,omitempty"` // the ways into it that build a composition
	Mentions []typekey.Key                 `json:"M,omitempty"` // the types with wiring methods that it may make values of
	Changes  map[symbol.Name]interp.Change `json:"C,omitempty"` // of package-level variables, its own and others'
	Filters  bool                          `json:"O,omitempty"` // it calls host.Only

	Lookups []Lookup              `json:"L,omitempty"`
	Shapes  map[typekey.Key]Shape `json:"H,omitempty"` // of the services that it needs or registers
	Tangled []typekey.Key         `json:"T,omitempty"` // a system of each cycle that it closes
	Unnamed []symbol.Name         `json:"U,omitempty"` // its DataContract methods that are wrong by themselves
	Ignores []suppress.Span       `json:"I,omitempty"`
}

// A System is a type that is marked, that draws, or that says where in a frame it goes.
type System struct {
	Type typekey.Key `json:"t"` // with holes, if it is generic
	File string      `json:"f"`
	Line int         `json:"l"`
	traits.Traits

	Draws      bool `json:"d,omitempty"` // a pointer to it is a frame.Drawer
	ValueDraws bool `json:"v,omitempty"` // and so is the type itself

	// Of a marked type that can be declared.
	Constructor *Constructor `json:"c,omitempty"`
}

// A Constructor is the function that makes a declared system.
type Constructor struct {
	Name  string        `json:"n"`
	File  string        `json:"f"`
	Line  int           `json:"l"`
	Needs []typekey.Key `json:"k,omitempty"`
}

// Declared reports whether s is part of the frame of every program that links it.
func (s *System) Declared() bool { return s.Constructor != nil && !s.Place().InTest() }

// Place returns where the type is declared.
func (s *System) Place() place.Place {
	path, _ := s.Type.Origin()
	return place.Place{Package: path, File: s.File, Line: s.Line}
}

// ConstructorPlace returns where the constructor is declared.
func (s *System) ConstructorPlace() place.Place {
	return place.Place{Package: s.Place().Package, File: s.Constructor.File, Line: s.Constructor.Line}
}

// A Lookup asks for a tag or a stat by a constant name, and does not check that there is one.
type Lookup struct {
	Kind  symbol.Name // the method
	Name  string      // quoted, as not every string is UTF-8
	In    symbol.Name // the function that knows the name
	Place place.Place
}
