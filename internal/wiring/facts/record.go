package facts

import (
	"github.com/vixvet/vixvet/internal/source/suppress"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/lower"
)

// A Record is what one package tells those that import it. It is not changed once made.
type Record struct {
	Path    string   `json:"-"`
	Module  string   `json:"M,omitempty"` // the path of its module, if that is the user's own
	Main    bool     `json:"P,omitempty"` // it is a main package
	Imports []string `json:"D,omitempty"` // those of its imports that have a record, the runtime aside

	Systems  []traits.System `json:"S,omitempty"` // sorted by name
	Funcs    []*ir.Func      `json:"F,omitempty"` // sorted by name
	Inits    []symbol.Name   `json:"N,omitempty"` // the wiring code that runs before main, in order
	Gameplay lower.Gameplay  `json:"G,omitzero"`

	Shapes  map[typekey.Key]typekey.Shape `json:"H,omitempty"` // of its systems and wiring types, its services and its edges' targets
	Nilable []typekey.Key                 `json:"Z,omitempty"` // the services of named types whose zero value is nil

	// Of the methods called Draw, Close or ShouldRun, those that it refers to, and the interfaces that it calls them through.
	Called  []symbol.Name   `json:"C,omitempty"`
	Through []typekey.Shape `json:"X,omitempty"`

	Astray  []typekey.Key   `json:"A,omitempty"` // the targets of its edges that are neither systems nor groups
	Tangled []typekey.Key   `json:"T,omitempty"` // a system of each cycle that it closes
	Unnamed []symbol.Name   `json:"U,omitempty"` // its DataContract methods that are wrong by themselves
	Ignores []suppress.Span `json:"I,omitempty"`
}
