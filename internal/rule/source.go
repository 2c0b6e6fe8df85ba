package rule

import (
	"bytes"
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
	"honnef.co/go/tools/analysis/edit"

	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// Call returns the syntax of c, or nil if c is nil or in another package.
func (p *Pass) Call(c *trace.Call) *ast.CallExpr {
	if c == nil {
		return nil
	}
	call, _ := p.Source.Syntax(c.Node).(*ast.CallExpr)
	return call
}

// Argument returns the source of an event's argument, if it is written out in this package.
func (p *Pass) Argument(e trace.Event) ast.Expr {
	call := p.Call(e.Call)
	if call == nil || call.Ellipsis.IsValid() || e.Arg >= len(call.Args) {
		return nil
	}
	if _, several := p.TypesInfo.TypeOf(call.Args[e.Arg]).(*types.Tuple); several {
		return nil
	}
	return call.Args[e.Arg]
}

// IsBehindConstant reports whether another build may not make a call, as a branch that a constant
// may decide has the call in it, or may return before it.
func (p *Pass) IsBehindConstant(c *trace.Call) bool {
	for ; c != nil; c = c.Parent {
		call := p.Call(c)
		if call == nil {
			continue
		}
		for fn := range p.Find(call).Enclosing((*ast.FuncDecl)(nil)) {
			for branch := range ast.Preorder(fn.Node()) {
				if branch.Pos() < call.Pos() && p.mayBeConstant(branch) && (call.End() < branch.End() || p.Source.Effects.Of(branch).Returns != nil) {
					return true
				}
			}
		}
	}
	return false
}

// mayBeConstant matches an if or a switch on a constant, and a switch whose cases are conditions.
func (p *Pass) mayBeConstant(n ast.Node) bool {
	switch n := n.(type) {
	case *ast.IfStmt:
		return p.TypesInfo.Types[n.Cond].Value != nil
	case *ast.SwitchStmt:
		return n.Tag == nil || p.TypesInfo.Types[n.Tag].Value != nil
	}
	return false
}

// NameAt returns the range of the name that declares obj.
func (p *Pass) NameAt(obj types.Object) analysis.Range {
	return edit.Range{obj.Pos(), obj.Pos() + token.Pos(len(obj.Name()))}
}

// FileAt returns the file of the package that holds pos.
func (p *Pass) FileAt(pos token.Pos) *ast.File {
	return p.Files[slices.IndexFunc(p.Files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })]
}

// RangeOf returns the source at a place, or nil if that is not in the package.
func (p *Pass) RangeOf(at place.Place) analysis.Range {
	for _, syntax := range p.Files {
		start := at.In(p.Fset.File(syntax.FileStart))
		found := edit.Range{start, min(start+token.Pos(at.Width), syntax.FileEnd)}
		// A line directive may come between a place and its bytes.
		if at.Package == p.Pkg.Path() && at.Column > 0 && start < syntax.FileEnd && p.Place(found).SameLine(at) {
			return found
		}
	}
	return nil
}

// Root returns a cursor above the package's files. Few packages need one, so ask only with a finding in hand.
func (p *Pass) Root() inspector.Cursor {
	return Shared(p, func(p *Pass) inspector.Cursor { return inspector.New(p.Files).Root() })
}

// Find returns the cursor at some of the package's syntax.
func (p *Pass) Find(n ast.Node) inspector.Cursor {
	c, _ := p.Root().FindNode(n)
	return c
}

// Declaring returns the cursor at the spec, the field or the statement that declares the name at pos.
// Where syntax errors hide that, it is at something around it, or at the root.
func (p *Pass) Declaring(pos token.Pos) inspector.Cursor {
	if name, ok := p.Root().FindByPos(pos, pos+1); ok {
		return name.Parent()
	}
	return p.Root()
}

// Text returns that of the file which holds pos, or nil if what was parsed is not what the user has, as when cgo has rewritten it.
func (p *Pass) Text(pos token.Pos) []byte {
	file := p.Fset.File(pos)
	text, _ := p.ReadFile(file.Name())
	if len(text) != file.Size() || p.Fset.Position(p.FileAt(pos).Package).Filename != file.Name() {
		return nil
	}
	return text
}

// FixAt returns a fix as drivers take it, or nil if there is none, or it is not in the file of at.
func (p *Pass) FixAt(at analysis.Range, placed *place.Fix) *analysis.SuggestedFix {
	pos := at.Pos()
	if placed == nil || !placed.In.SameFile(p.Place(at)) || p.Text(pos) == nil || p.Fset.Position(pos) != p.Fset.PositionFor(pos, false) {
		return nil
	}
	fix, text := &analysis.SuggestedFix{Message: placed.Message}, p.Text(pos)
	for _, e := range placed.Edits {
		start := e.Pos.In(p.Fset.File(pos))
		fix.TextEdits = append(fix.TextEdits, edit.ReplaceWithString(edit.Range{start, start + token.Pos(e.Pos.Width)}, LineEnds(e.Text, text)))
	}
	return fix
}

// Replace returns a fix that puts text in the place of some source.
func Replace(message string, old analysis.Range, text string) *analysis.SuggestedFix {
	return new(edit.Fix(message, edit.ReplaceWithString(old, text)))
}

// Torn returns what syntax errors may have hidden. It parses the package again, so ask only with a finding in hand.
func (p *Pass) Torn() *marker.Torn {
	return Shared(p, func(p *Pass) *marker.Torn { return marker.ReadTorn(p.Pass) })
}

// LineEnds returns text with the line ends of a file.
func LineEnds(text string, file []byte) string {
	if bytes.Contains(file, []byte("\r\n")) {
		return strings.ReplaceAll(text, "\n", "\r\n")
	}
	return text
}
