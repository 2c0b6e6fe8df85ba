package facts

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/source/access"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/lower"
	"github.com/vixvet/vixvet/internal/wiring/model"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// An extractor fills in one package's result and record.
type extractor struct {
	*Result
	pass     *analysis.Pass
	files    []*ast.File // without the generated ones
	imported *View
	record   *Record

	generated map[string]bool // the words of the generated files; nil until read
}

func (x *extractor) extract() {
	r := x.record
	x.Source = lower.New(x.pass, x.files, r.Module, x.imported, x.Reaches)
	r.Funcs, r.Inits, r.Gameplay = x.Source.Export(), x.Source.Inits(), x.Source.Gameplay()
	// Only the sum over all packages counts, and most hand the same types to the same libraries.
	for _, path := range r.Imports {
		known := x.imported.Record(path).Gameplay.Writes
		r.Gameplay.Writes = slices.DeleteFunc(r.Gameplay.Writes, func(c ir.Class) bool { return slices.Contains(known, c) })
	}
	x.hookCalls()
	x.nilSafe()
	x.contracts()
	x.definitions()
	for _, d := range x.Suppressions {
		if slices.ContainsFunc(d.Span.Checks, func(check string) bool { return strings.ContainsAny(check, "Vv*") }) {
			r.Ignores = append(r.Ignores, d.Span)
		}
	}
	graph := access.Of(x.pass, x.files, x.Source.Effects, x.imported.IsGame, r.Ignores, !Full.Load())
	r.Access = func() *access.Graph { return graph }
	if !x.Reaches {
		return
	}
	r.Main = x.pass.Pkg.Name() == "main"
	r.Shapes, r.Underlying = map[typekey.Key]typekey.Shape{}, map[typekey.Key]typekey.Key{}
	x.systems()
	x.serviceShapes()
	x.cycles()
}

// anyShape is that of the empty interface, which every type has.
const anyShape typekey.Shape = ""

// hookCalls notes how the package itself calls the methods that a loop looks for.
func (x *extractor) hookCalls() {
	r := x.record
	for _, fn := range x.Source.Uses() {
		if recv := fn.Signature().Recv(); recv != nil && slices.Contains(traits.HookNames, fn.Name()) && runtimeapi.IsSystem(recv.Type()) {
			r.Called = append(r.Called, runtimeapi.NameOf(fn))
		} else if name := runtimeapi.NameOf(fn); name == "reflect Value.Method" || name == "reflect Value.MethodByName" {
			r.Through = append(r.Through, anyShape)
		}
	}
	for _, iface := range x.Source.Interfaces(traits.HookNames) {
		shape := anyShape // if it depends on type arguments
		if typekey.Of(iface).Known() {
			shape = typekey.ShapeOf(iface)
		}
		r.Through = append(r.Through, shape)
	}
	slices.Sort(r.Called)
	slices.Sort(r.Through)
	r.Called, r.Through = slices.Compact(r.Called), slices.Compact(r.Through)
}

// contracts notes the DataContract methods that return an empty string. One that
// another type embeds may be a base for it to override, and is judged where it is used.
func (x *extractor) contracts() {
	for _, fn := range x.record.Funcs {
		if fn.Name.Last() != "DataContract" || fn.InTest() || fn.Promoted || len(fn.Code().Args[ir.Params].Args) != 1 {
			continue
		}
		results := model.Function(newIndex(x.record, x.imported.index.imports).View(), fn, false).Results
		if len(results) == 1 && slices.Equal(results[0], []trace.Text{{Known: true}}) && !x.Source.Embeds(fn.Name.Receiver()) {
			x.record.Unnamed = append(x.record.Unnamed, fn.Name)
		}
	}
}

// shape notes the method set of t under a key.
func (x *extractor) shape(key typekey.Key, t types.Type) {
	if _, done := x.record.Shapes[key]; !done {
		x.record.Shapes[key] = typekey.ShapeOf(t)
	}
}

// service returns the key of a service's type, and notes what rules need to know of it.
func (x *extractor) service(t types.Type) typekey.Key {
	key := typekey.Of(t)
	if key.Known() {
		x.shape(key, t)
	}
	if _, named := types.Unalias(t).(*types.Named); named {
		switch t.Underlying().(type) {
		case *types.Signature, *types.Map, *types.Slice, *types.Chan, *types.Pointer:
			x.record.Underlying[key] = typekey.Of(t.Underlying())
		}
	}
	return key
}

// serviceShapes covers the types that are registered or asked for, directly or
// through a generic wrapper.
func (x *extractor) serviceShapes() {
	for id, instance := range x.pass.TypesInfo.Instances {
		if runtimeapi.IsSystem(instance.Type) { // its type arguments may decide which groups it is in
			x.service(types.NewPointer(instance.Type))
		}
		fn, ok := x.pass.TypesInfo.Uses[id].(*types.Func)
		if !ok || fn.Pkg() == nil || fn.Pkg().Path() != runtimeapi.Service && !x.Source.Wires(runtimeapi.NameOf(fn)) {
			continue
		}
		if slices.ContainsFunc(x.files, func(f *ast.File) bool { return f.FileStart <= id.Pos() && id.Pos() < f.FileEnd }) {
			for t := range instance.TypeArgs.Types() {
				x.service(t)
			}
		}
	}
}
