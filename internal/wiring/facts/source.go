package facts

import (
	"go/ast"
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/lower"
)

// A Source is the package under analysis as package flow sees it: its own code,
// with the syntax behind it, and that of its imports.
type Source struct {
	*lower.Unit
	imported *View
	written  []symbol.Name // sorted

	filters, testsFilter bool
}

// Changes implements [interp.Code].
func (s *Source) Changes(name symbol.Name) interp.Change {
	if _, written := slices.BinarySearch(s.written, name); written {
		return interp.AnyTime
	}
	if s.Object(name) != nil {
		return 0
	}
	return s.imported.Changes(name)
}

// Initializers implements [interp.Code].
func (s *Source) Initializers() [][]symbol.Name { return append(s.imported.Initializers(), s.Inits()) }

// Filters implements [interp.Code].
func (s *Source) Filters(entry *ir.Func) bool {
	return s.filters || s.testsFilter && entry.InTest() || s.imported.Filters(entry)
}

// Owns implements [interp.Home].
func (s *Source) Owns(c *interp.Call) bool { return s.Syntax(c.Node) != nil }

// Call returns the syntax of c, or nil if c is nil or in another package.
func (s *Source) Call(c *interp.Call) *ast.CallExpr {
	if c == nil {
		return nil
	}
	return s.Syntax(c.Node)
}

func (x *extractor) newSource() *Source {
	unit := lower.New(x.pass, x.files, x.imported, x.Reaches)
	s := &Source{Unit: unit, imported: x.imported, written: unit.Written()}
	for _, at := range unit.Uses(runtimeapi.Only) {
		s.filters, s.testsFilter = s.filters || !at.InTest(), true
	}
	return s
}
