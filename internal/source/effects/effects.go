// Package effects sums up each function of a package: the variables that it may read and
// write, what it calls, and what it hands to unknown code. It is the only code that scans
// syntax for those. The interpreter, the rules and the fixes all read its summaries.
//
// An [Access] is one use of a [Place], such as a write of s.world.Units[i].HP. A summary
// has the accesses as they are written. [Package.Reach] puts them in terms of the function's
// parameters and the package-level variables, and adds those of the functions that it calls.
//
// Summaries ignore the order of statements, but for [Access.Always]. So a local variable
// stands for every value that is assigned to it anywhere in its function.
package effects

import (
	"go/ast"
	"go/types"
	"iter"

	"github.com/vixvet/vixvet/internal/source/symbol"
)

// A Use is a set of things that are done with a variable.
type Use uint16

// The uses.
const (
	Read   Use = 1 << iota // its value is looked at
	Assign                 // it is given a value
	Reset                  // it is given nil
	Add                    // it is a number that is added to or subtracted from, and not otherwise looked at
	Init                   // it gets its first value, from its declaration or from a literal that does not say nil
	Lend                   // its address is taken
	Hand                   // unknown code is given a pointer to it, or its slice or map, and may write it as a whole
	Share                  // it refers to other variables, and a copy of it is stored or handed on
	Test                   // it is compared with nil
	Probe                  // it may be seen to be nil in another way: by the length of a map, or by generic code that compares it
	Need                   // the use panics if it is nil
	Index                  // an element of it is asked for
	Send                   // something is sent on it

	Write = Assign | Reset | Add
	Set   = Assign | Add | Init | Lend | Hand // it may no longer be zero
)

// An Access is one use of a variable.
type Access struct {
	Place
	Expr ast.Expr // that denotes the variable
	In   ast.Node // the statement that writes it, or the call that is given it; otherwise Expr

	Use Use
	Timing
}

// A Timing says when something happens in a call of its function.
type Timing struct {
	Always  bool // every call of the function gets this far
	Repeats bool // it is in a loop, a function literal or a deferred call, so later statements may run before it
	Literal bool // it is in a function literal
}

// A Call is a call of a function or a method, or a mention of one that may be called later.
type Call struct {
	Func    *types.Func // nil for a function value
	Through types.Type  // the interface, if Func is a method of one
	Args    []Place     // the receiver first
	Expr    ast.Expr

	Timing
}

// A Flow says that a value which refers to variables goes elsewhere than to a local variable.
type Flow struct {
	Value ast.Expr
	In    ast.Node // the statement, the call or the literal that takes it
}

// A Summary is what one declaration may do, with the function literals in it.
type Summary struct {
	Accesses []Access
	Calls    []Call

	// Handed has the types of the values that unknown code gets, or may get by way of an empty
	// interface. By reflection it may write the exported fields that they lead to, and it may call the methods of an interface.
	Handed []types.Type
	// Exposed has the types of the arguments that a library gets directly, and may write through.
	Exposed []types.Type

	// Lent has the types of the slices whose elements may be written where no access shows it:
	// by a function that is not known, or by an append to a part that is cut from one.
	Lent []types.Type

	Converted []types.Type // the structs that it converts, or pointers to them, each with what it becomes

	// Origins has the expressions that are assigned to each local variable.
	Origins map[*types.Var][]ast.Expr

	Flows    []Flow
	Literals []*ast.FuncLit
	Returns  []*ast.ReturnStmt // but for those of the literals

	Waits  bool // it uses a channel, or starts a goroutine
	Panics bool // it calls panic or recover
}

// Imports is what is known of other packages.
type Imports interface {
	// IsGame reports whether a package's functions have summaries too. All
	// other code is unknown, but for the runtime and what package library knows.
	IsGame(path string) bool
	// NeedsReceiver reports whether a method is known to panic if it is called on a nil pointer.
	NeedsReceiver(method symbol.Name) bool
}

// A Package holds the summaries of one package's declarations.
type Package struct {
	pkg     *types.Package
	info    *types.Info
	imports Imports

	bodies    map[*types.Func]*ast.FuncDecl
	summaries map[ast.Node]*Summary
	reaches   map[ast.Node][]Access
	scratch   []Access // where each scan collects its own, so that only one slice has to grow
}

// New returns the effects of the code in some files of a package.
func New(pkg *types.Package, info *types.Info, files []*ast.File, imports Imports) *Package {
	p := &Package{pkg, info, imports, map[*types.Func]*ast.FuncDecl{}, map[ast.Node]*Summary{}, map[ast.Node][]Access{}, nil}
	for _, file := range files {
		for _, decl := range file.Decls {
			if decl, ok := decl.(*ast.FuncDecl); ok && decl.Body != nil {
				if fn, ok := info.Defs[decl.Name].(*types.Func); ok {
					p.bodies[fn] = decl
				}
			}
		}
	}
	return p
}

// Body returns the declaration of a function of the package, or nil.
func (p *Package) Body(fn *types.Func) *ast.FuncDecl {
	if fn == nil {
		return nil
	}
	return p.bodies[fn.Origin()]
}

// Of returns the summary of a declaration, or of any part of one.
func (p *Package) Of(code ast.Node) *Summary {
	if p.summaries[code] == nil {
		p.summaries[code] = p.scan(code)
	}
	return p.summaries[code]
}

// Dispatches yields each method that the code may call through an interface, or have unknown code call, with that interface.
func (s *Summary) Dispatches() iter.Seq2[types.Type, *types.Func] {
	return func(yield func(types.Type, *types.Func) bool) {
		for _, c := range s.Calls {
			if c.Through != nil && !yield(c.Through, c.Func) {
				return
			}
		}
		for _, t := range s.Handed {
			if iface, ok := t.Underlying().(*types.Interface); ok {
				for method := range iface.Methods() {
					if !yield(t, method) {
						return
					}
				}
			}
		}
	}
}
