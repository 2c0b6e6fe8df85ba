// Package lower picks out the functions of a package that wire a game, and
// turns them into [ir].
//
// A function wires if it handles one of the runtime's wiring types, or refers to
// a function that does. Other functions are lowered only if they are small and
// wiring code calls them, as it may for a name or a list of names.
package lower

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"iter"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// Limits, in syntax nodes, on code that does not wire.
const (
	maxHelper = 300    // a function, or a table of numbers
	maxRemote = 100    // a function of a package that does not reach the runtime
	maxTable  = 10_000 // a table of names
)

// Imports is what is known of the packages that a unit imports, directly or not.
type Imports interface {
	// Func returns the code with the given name, or nil if it was not kept.
	Func(symbol.Name) *ir.Func
	// Methods returns the kept methods of the named type t.
	Methods(t typekey.Key) []*ir.Func
}

// A Unit is one package's source, lowered on demand.
type Unit struct {
	pass    *analysis.Pass
	imports Imports
	reaches bool // the package imports the runtime, directly or not

	sources       []*source // the declarations, by position
	promoted      []*source
	wiringMethods map[string][]*source // by the name of their type
	named         map[symbol.Name]*source
	carriers      map[*types.Named]bool
	syntax        map[*ir.Node]*ast.CallExpr

	types    []*types.TypeName           // the defined types, local ones too, in no order
	uses     map[symbol.Name][]token.Pos // of the runtime's functions
	mentions map[typekey.Key]bool
	written  map[symbol.Name]bool
}

// A source is a declaration that can become an [ir.Func].
type source struct {
	name symbol.Name
	obj  types.Object
	node ast.Node // *ast.FuncDecl or *ast.ValueSpec; nil for a promoted method
	test bool     // declared in a test file

	via   *types.Selection // of a promoted method
	whole *source          // of a variable that is one of a call's results

	wires    bool
	callers  []*source     // one for each reference
	globals  bool          // it refers to a tracked variable
	mentions []typekey.Key // with holes

	lowered bool
	fn      *ir.Func
}

func (s *source) isInit() bool { return s.obj.Name() == "init" && s.name.Receiver() == "" }

// New surveys the given files of pass's package. If the package does not reach
// the runtime, only its tables of names are of interest.
func New(pass *analysis.Pass, files []*ast.File, imports Imports, reaches bool) *Unit {
	u := &Unit{
		pass:     pass,
		imports:  imports,
		reaches:  reaches,
		named:    map[symbol.Name]*source{},
		carriers: map[*types.Named]bool{},
		syntax:   map[*ir.Node]*ast.CallExpr{},
		uses:     map[symbol.Name][]token.Pos{},
		mentions: map[typekey.Key]bool{},
		written:  map[symbol.Name]bool{},
	}
	for _, file := range files {
		u.declare(file)
	}
	slices.SortStableFunc(u.sources, func(a, b *source) int { return cmp.Compare(a.node.Pos(), b.node.Pos()) })
	u.survey()
	u.findWrites()
	// Files get their positions in no fixed order, but results must have one.
	slices.SortStableFunc(u.sources, func(a, b *source) int {
		return cmp.Compare(u.pass.Fset.File(a.node.Pos()).Name(), u.pass.Fset.File(b.node.Pos()).Name())
	})
	return u
}

func (u *Unit) declare(file *ast.File) {
	test := u.place(file.Package).InTest()
	add := func(obj types.Object, node ast.Node) *source {
		s := &source{obj: obj, node: node, test: test}
		if obj == nil {
			return s
		}
		if s.name = runtimeapi.NameOf(obj); obj.Name() == "_" || s.name.Member() == "init" {
			s.name += symbol.Name(fmt.Sprintf("#%d", len(u.sources)))
		}
		if s.name != "" && u.named[s.name] == nil {
			u.sources = append(u.sources, s)
			u.named[s.name] = s
		}
		return s
	}
	for _, decl := range file.Decls {
		switch decl := decl.(type) {
		case *ast.FuncDecl:
			if decl.Body != nil {
				add(u.pass.TypesInfo.Defs[decl.Name], decl)
			}
		case *ast.GenDecl:
			for _, spec := range decl.Specs {
				if spec, ok := spec.(*ast.ValueSpec); ok && decl.Tok == token.VAR {
					var call *source
					if len(spec.Names) > 1 && len(spec.Values) == 1 {
						// var a, b = f() is var _ = f(), and a and b its parts.
						call = add(types.NewVar(spec.Pos(), u.pass.Pkg, "_", types.Typ[types.Invalid]), spec)
						call.whole = call
					}
					for _, id := range spec.Names {
						add(u.pass.TypesInfo.Defs[id], spec).whole = call
					}
				}
			}
		}
	}
}

func (u *Unit) place(pos token.Pos) place.Place { return place.Of(u.pass.Fset, u.pass.Pkg.Path(), pos) }

// Func returns the code with the given name, from this package or another, or
// nil if it is not followed.
func (u *Unit) Func(name symbol.Name) *ir.Func {
	if name.Package() != u.pass.Pkg.Path() {
		return u.imports.Func(name)
	}
	s := u.named[name]
	if s == nil {
		return nil
	}
	if !s.lowered {
		s.lowered = true
		if u.follows(s) {
			s.fn = u.lower(s)
		}
	}
	return s.fn
}

// Methods returns methods of the named type t or *t, and among them all that wire.
func (u *Unit) Methods(t typekey.Key) []*ir.Func {
	path, name := t.Base().Origin()
	if path != u.pass.Pkg.Path() {
		return u.imports.Methods(t)
	}
	var methods []*ir.Func
	for _, s := range u.wiringMethods[name] {
		methods = append(methods, u.Func(s.name))
	}
	return methods
}

func (u *Unit) follows(s *source) bool {
	switch node := s.node.(type) {
	case *ast.ValueSpec:
		return s.wires || u.tracks(s.obj) && (within(node, maxHelper) || holdsNames(s.obj.Type()) && within(node, maxTable))
	case *ast.FuncDecl:
		return s.wires || within(node, maxRemote) || u.reaches && within(node, maxHelper) || returnsLiteral(node) && within(node, maxTable)
	}
	return true
}

// tracks reports whether the value of a package-level variable of this package is followed.
func (u *Unit) tracks(v types.Object) bool {
	if !u.reaches {
		return holdsNames(v.Type())
	}
	return u.leadsToWiring(v.Type()) || holds(v.Type(), tableDepth, func(t types.Type) bool { return isBasic(t, types.IsNumeric|types.IsString) })
}

func within(n ast.Node, limit int) bool {
	for range ast.Preorder(n) {
		if limit--; limit < 0 {
			return false
		}
	}
	return true
}

// returnsLiteral matches
//
//	func f() T { return T{...} }    or "text", or a variable
func returnsLiteral(decl *ast.FuncDecl) bool {
	if len(decl.Body.List) != 1 || decl.Type.Params.NumFields() > 0 {
		return false
	}
	ret, ok := decl.Body.List[0].(*ast.ReturnStmt)
	if !ok || len(ret.Results) != 1 {
		return false
	}
	switch ret.Results[0].(type) {
	case *ast.CompositeLit, *ast.BasicLit, *ast.Ident:
		return true
	}
	return false
}

// Syntax returns the source of a Call of this package, or nil.
func (u *Unit) Syntax(n *ir.Node) *ast.CallExpr { return u.syntax[n] }

// Wiring yields the declarations that wire.
func (u *Unit) Wiring() iter.Seq[ast.Node] {
	return func(yield func(ast.Node) bool) {
		for i, s := range u.sources {
			if s.wires && (i == 0 || s.node != u.sources[i-1].node) && !yield(s.node) {
				return
			}
		}
	}
}

// Types returns the types that a package that reaches the runtime defines, in no order.
func (u *Unit) Types() []*types.TypeName { return u.types }

// Uses returns the places that refer to a function of package host, in no order.
func (u *Unit) Uses(name symbol.Name) []place.Place {
	var places []place.Place
	for _, pos := range u.uses[name] {
		places = append(places, u.place(pos))
	}
	return places
}

// Object returns what declares the code of this package with the given name, or nil.
func (u *Unit) Object(name symbol.Name) types.Object {
	if s := u.named[name]; s != nil && s.node != nil {
		return s.obj
	}
	return nil
}

// CalledOnce reports whether name is a function of this package to which there is
// one reference in all, tests aside, so that what holds at that call always holds.
func (u *Unit) CalledOnce(name symbol.Name) bool {
	s := u.named[name]
	if s == nil || s.node == nil || u.public(s) {
		return false
	}
	n := 0
	for _, caller := range s.callers {
		if caller.test == s.test {
			n++
		}
	}
	return n <= 1
}

// public reports whether another package can refer to s.
func (u *Unit) public(s *source) bool { return s.obj.Exported() && u.pass.Pkg.Name() != "main" }

// Entries returns the wiring code at which control may enter the package, main
// first. The spares matter only if no entry is seen to run them, since that says
// more: methods that an interface value leads to, and a program's initializers.
func (u *Unit) Entries() (entries, spares []*ir.Func) {
	for _, s := range u.sources {
		if !s.wires {
			continue
		}
		_, variable := s.obj.(*types.Var)
		called := slices.ContainsFunc(s.callers, func(c *source) bool { return c != s && c.test == s.test })
		method := s.name.Receiver() != ""
		switch {
		case u.pass.Pkg.Name() == "main" && s.name.Member() == "main":
			entries = slices.Insert(entries, 0, u.Func(s.name))
		case u.pass.Pkg.Name() == "main" && (variable || s.isInit()):
			spares = append(spares, u.Func(s.name))
		case u.public(s), variable, !method && !called:
			entries = append(entries, u.Func(s.name))
		case method && (s.obj.Exported() || !called):
			spares = append(spares, u.Func(s.name))
		}
	}
	return entries, spares
}
