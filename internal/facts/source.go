package facts

import (
	"go/ast"
	"slices"

	"github.com/vixvet/vixvet/internal/api"
	"github.com/vixvet/vixvet/internal/flow"
	"github.com/vixvet/vixvet/internal/ir"
	"github.com/vixvet/vixvet/internal/lower"
)

// A Source is the package under analysis as package flow sees it: its own code,
// with the syntax behind it, and that of its imports.
type Source struct {
	*lower.Unit
	imported *View
	written  []ir.Name // sorted

	filters, testsFilter bool
}

// Changes implements [flow.Code].
func (s *Source) Changes(name ir.Name) flow.Change {
	if _, written := slices.BinarySearch(s.written, name); written {
		return flow.AnyTime
	}
	if s.Object(name) != nil {
		return 0
	}
	return s.imported.Changes(name)
}

// Initializers implements [flow.Code].
func (s *Source) Initializers() [][]ir.Name { return append(s.imported.Initializers(), s.Inits()) }

// Filters implements [flow.Code].
func (s *Source) Filters(entry *ir.Func) bool {
	return s.filters || s.testsFilter && entry.InTest() || s.imported.Filters(entry)
}

// Owns implements [flow.Home].
func (s *Source) Owns(c *flow.Call) bool { return s.Syntax(c.Node) != nil }

// Call returns the syntax of c, or nil if c is nil or in another package.
func (s *Source) Call(c *flow.Call) *ast.CallExpr {
	if c == nil {
		return nil
	}
	return s.Syntax(c.Node)
}

func (x *extractor) newSource() *Source {
	unit := lower.New(x.pass, x.files, x.imported, x.Reaches)
	s := &Source{Unit: unit, imported: x.imported, written: unit.Written()}
	for _, at := range unit.Uses(api.Only) {
		s.filters, s.testsFilter = s.filters || !at.InTest(), true
	}
	return s
}
