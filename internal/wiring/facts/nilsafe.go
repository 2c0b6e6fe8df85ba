package facts

import (
	"go/ast"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/source/deref"
	"github.com/vixvet/vixvet/internal/source/fielduse"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
)

// nilSafe notes the exported pointer methods that may accept a nil receiver.
// They are fewer than the others, and an edit seldom changes which they are.
func (x *extractor) nilSafe() {
	if x.record.Module == "" || x.pass.Pkg.Name() == "main" {
		return
	}
	info := x.pass.TypesInfo
	finder := deref.NewFinder(info, deref.BodiesIn(info, x.files), func(*types.Func) bool { return false })
	for _, file := range x.files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Name.IsExported() {
				fn, ok := info.Defs[decl.Name].(*types.Func)
				if ok && fn.Signature().Recv() != nil && fielduse.IsPointer(fn.Signature().Recv().Type()) && !finder.NeedsReceiver(fn) {
					x.record.NilSafe = append(x.record.NilSafe, runtimeapi.NameOf(fn))
				}
			}
		}
	}
	slices.Sort(x.record.NilSafe)
}

// NeedsReceiver reports whether an exported method of an imported package is
// known to panic if it is called on a nil pointer.
func (v *View) NeedsReceiver(method symbol.Name) bool {
	r := v.Record(method.Package())
	return r.Module != "" && !slices.Contains(r.NilSafe, method)
}
