package rule

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"golang.org/x/tools/go/analysis"
	"honnef.co/go/tools/analysis/edit"

	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

// Find applies look to the package's traces, as [interp.Find] does.
func Find[T any](p *Pass, look func(*interp.Trace) []interp.Sighting[T]) []interp.Sighting[T] {
	return interp.Find(p.Tracer, p.Source, p.Traces, look)
}

// Where returns the narrowest range to report a sighting at: the blamed call
// without its receiver, which in a chain is on another line.
func Where[T any](p *Pass, s interp.Sighting[T]) analysis.Range {
	call := p.Source.Call(s.Site)
	if call == nil {
		return p.NameAt(p.Source.Object(s.Trace.Entry.Name))
	}
	if sel, ok := call.Fun.(*ast.SelectorExpr); ok && p.TypesInfo.Selections[sel] != nil {
		return edit.Range{sel.Sel.Pos(), call.End()}
	}
	return call
}

// WhereArg is like [Where], but narrows a call of the runtime to the argument in question.
func WhereArg[T any](p *Pass, s interp.Sighting[T]) analysis.Range {
	if arg := p.Argument(s.Event); arg != nil && s.Site == s.Call {
		return arg
	}
	return Where(p, s)
}

// Argument returns the source of an event's argument, if it is written out in
// this package.
func (p *Pass) Argument(e interp.Event) ast.Expr {
	call := p.Source.Call(e.Call)
	if call == nil || call.Ellipsis.IsValid() || e.Arg >= len(call.Args) {
		return nil
	}
	if _, several := p.TypesInfo.TypeOf(call.Args[e.Arg]).(*types.Tuple); several {
		return nil
	}
	return call.Args[e.Arg]
}

// NameAt returns the range of the name that declares obj.
func (p *Pass) NameAt(obj types.Object) analysis.Range {
	return edit.Range{obj.Pos(), obj.Pos() + token.Pos(len(obj.Name()))}
}

// FileAt returns the file of the package that holds pos.
func (p *Pass) FileAt(pos token.Pos) *ast.File {
	return p.Files[slices.IndexFunc(p.Files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })]
}

// Program returns the program whose main package this is, and the name of its
// func main, or nils.
func (p *Pass) Program() (*program.Program, analysis.Range) {
	main, _ := p.Pkg.Scope().Lookup("main").(*types.Func)
	if prog := Shared(p, func(p *Pass) *program.Program { return program.Of(p.Result) }); prog != nil && main != nil {
		return prog, p.NameAt(main)
	}
	return nil, nil
}
