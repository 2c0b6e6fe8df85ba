// Package marker reads the types that a package marks //vixen:gamesystem or
// //vixen:system, and decides for each whether it can be declared and through
// which constructor.
package marker

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// A Package is what the markers of one package say, in source order.
type Package struct {
	Marked []*Marked
	Strays []Stray
}

// A Marked is a package-level defined type that bears a marker.
//
// If it has neither a Refusal nor a Constructor, type errors hide the verdict.
type Marked struct {
	Name *types.TypeName
	Spec *ast.TypeSpec
	File *ast.File

	// Listed is set for //vixen:system: the type joins only the frames that list it.
	Listed bool

	Refusal      Refusal
	Constructor  *types.Func   // nil unless the type is declared
	Constructors []*types.Func // all that it has, refused or not, by name
}

// A Refusal is the first reason why a marked type cannot be declared.
type Refusal int

// The refusals, in the order in which they are tried.
const (
	NotRefused Refusal = iota
	Abstract
	Generic
	NotSystem
	NoConstructor
	SeveralConstructors
)

// Needs returns the constructor's parameters without a variadic tail, which is
// passed nothing. In half-typed code some may have invalid types.
func (m *Marked) Needs() []*types.Var {
	if m.Constructor == nil {
		return nil
	}
	sig := m.Constructor.Signature()
	needs := slices.Collect(sig.Params().Variables())
	if sig.Variadic() {
		return needs[:len(needs)-1]
	}
	return needs
}

// Read returns the marked types and the stray markers of a package. It needs
// comments but no function bodies, and tolerates type errors.
func Read(fset *token.FileSet, files []*ast.File, pkg *types.Package, info *types.Info) *Package {
	p := new(Package)
	for _, file := range files {
		marks, strays := Markers(file)
		p.Strays = append(p.Strays, strays...)
		for _, mark := range marks {
			// A redeclared type is not the one in the package's scope.
			if name, ok := info.Defs[mark.Spec.Name].(*types.TypeName); ok && pkg.Scope().Lookup(name.Name()) == name {
				p.Marked = append(p.Marked, &Marked{Name: name, Spec: mark.Spec, File: file, Listed: mark.Listed})
			}
		}
	}
	if len(p.Marked) > 0 {
		makers := readMakers(pkg)
		for _, m := range p.Marked {
			m.Constructors = makers.constructors(fset, m.Name)
			m.judge(fset, makers.halfTyped)
		}
	}
	return p
}

func (m *Marked) judge(fset *token.FileSet, halfTypedConstructor bool) {
	update, sure := Update(fset, m.Name)
	switch {
	case types.IsInterface(m.Name.Type()):
		m.Refusal = Abstract
	case m.Spec.TypeParams != nil:
		m.Refusal = Generic
	case !sure:
	case !runtimeapi.IsUpdate(update):
		m.Refusal = NotSystem
	case len(m.Constructors) == 1:
		m.Constructor = m.Constructors[0]
	case len(m.Constructors) > 1:
		m.Refusal = SeveralConstructors
	case !halfTypedConstructor:
		m.Refusal = NoConstructor
	}
}

// Serves reports whether a function or method is compiled along with a type as
// far as tests go: one in a test file is nothing to a type outside one.
func Serves(fset *token.FileSet, fn types.Object, name *types.TypeName) bool {
	return fn.Pkg() != name.Pkg() || !InTest(fset, fn.Pos()) || InTest(fset, name.Pos())
}

// FilesFor returns the files that are compiled wherever a type is: the tests
// only if it is declared in one.
func FilesFor(fset *token.FileSet, files []*ast.File, name *types.TypeName) []*ast.File {
	return slices.DeleteFunc(slices.Clone(files), func(f *ast.File) bool { return InTest(fset, f.Package) && !InTest(fset, name.Pos()) })
}

// InTest reports whether pos is in a test file.
func InTest(fset *token.FileSet, pos token.Pos) bool {
	file := fset.File(pos)
	return file != nil && strings.HasSuffix(file.Name(), "_test.go")
}
