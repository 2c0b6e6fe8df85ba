// Package ir is the plain form in which the functions that wire a game are
// kept: small enough to travel in a fact, and free of syntax and types, so that
// package flow can follow a call into any package.
package ir

import (
	"iter"

	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A Func is a function, a method, or the initializer of a package-level variable.
type Func struct {
	Name       symbol.Name   `json:"n"`
	File       string        `json:"f,omitempty"` // base name
	TypeParams []typekey.Key `json:"t,omitempty"` // the receiver's first
	Pointer    bool          `json:"p,omitempty"` // the receiver, which is the first parameter, is a pointer
	Wires      bool          `json:"w,omitempty"` // it may reach the runtime, so its callers may too
	Boots      bool          `json:"b,omitempty"` // it is a game's OnInitialise or a contribution's Contribute
	Configures bool          `json:"g,omitempty"` // it is a module's Configure
	EachFrame  bool          `json:"e,omitempty"` // it is a system's Update or Draw
	InMain     bool          `json:"m,omitempty"` // its package is a program, which nothing imports
	Opaque     bool          `json:"o,omitempty"` // Code only lists what it refers to, and cannot be run
	Code       *Node         `json:"c"`           // a Closure
}

// Place returns where n, a node of f, stands.
func (f *Func) Place(n *Node) place.Place {
	return place.Place{Package: f.Name.Package(), File: f.File, Line: n.Line}
}

// IsMain reports whether f is a program's func main.
func (f *Func) IsMain() bool { return f.InMain && f.Name.Member() == "main" }

// InTest reports whether f is in a test file.
func (f *Func) InTest() bool { return f.Place(f.Code).InTest() }

// Bind pairs f's type parameters with args.
func (f *Func) Bind(args []typekey.Key) map[typekey.Key]typekey.Key {
	if len(args) == 0 || len(args) != len(f.TypeParams) {
		return nil
	}
	bound := make(map[typekey.Key]typekey.Key, len(args))
	for i, param := range f.TypeParams {
		bound[param] = args[i]
	}
	return bound
}

// A Node is an expression or a statement. Its [Op] says what the fields mean.
type Node struct {
	Op    Op            `json:"o,omitempty"`
	Text  string        `json:"s,omitempty"`
	N     int           `json:"n,omitempty"`
	Types []typekey.Key `json:"t,omitempty"`
	Line  int           `json:"l,omitempty"` // of a Call, Ref or Closure
	Kids  []*Node       `json:"k,omitempty"`
}

// All yields n and all below it, parents first.
func (n *Node) All() iter.Seq[*Node] {
	return func(yield func(*Node) bool) { n.walk(yield) }
}

func (n *Node) walk(yield func(*Node) bool) bool {
	if !yield(n) {
		return false
	}
	for _, kid := range n.Kids {
		if !kid.walk(yield) {
			return false
		}
	}
	return true
}

// An Op is a kind of node. Whatever Go leaves implicit is explicit here: a
// conversion to an interface, the path to a promoted field, a variadic's slice.
type Op uint8

// Expressions. Those up to Deref denote a variable, and can be assigned.
const (
	Blank  Op = iota // _
	Local            // variable number N
	Define           // the same, made afresh
	Global           // the package-level variable named Text
	Field            // Kids[0].Text, of a struct; N is 1 if that is a host.App
	Index            // Kids[0][Kids[1]]
	Deref            // *Kids[0]

	Unknown // some value; Kids are evaluated, and anything may become of them
	Inert   // some value; Kids are evaluated, and only read
	Zero    // the zero value of any type
	String  // Text, quoted
	Number  // Text
	Bool    // N != 0
	Addr    // &Kids[0]
	Struct  // a literal; Kids are Fields, of a Blank that stands for the struct, and their values in turn
	List    // a slice literal of Kids; an array if N is 1
	Map     // a literal; Kids are keys and values in turn
	Array   // Kids[0], an array of length N, itself rather than a copy
	Make    // a slice of Kids[0] zeros
	Slice   // Kids[0][Kids[1]:Kids[2]]; a missing bound is Blank
	Append  // append(Kids[0], Kids[1]...)
	Find    // Kids[0][Kids[1]] of a map, and whether it is there
	Len     // len(Kids[0])
	Binary  // Kids[0] Text Kids[1]; N is 1 for integers
	Box     // Kids[0], of type Types[0], as an interface
	Assert  // Kids[0].(Types[0]), and whether that holds
	Ref     // the function named Text, with type arguments Types
	Bind    // the method Kids[0] with the receiver Kids[1]
	Method  // the method Text of the interface value Kids[0]; other Kids are Refs that it may be; N is 1 for a standard interface
	Closure // Kids: Blocks of the parameters and of the captured Locals (Text is set on one that is reassigned), then the body; N is 1 if it returns an error
	Call    // Kids[0](Kids[1:]...)
	Pick    // result N of Kids[0]
	Keep    // Kids[0], which Local N then stands for, even if it is several results
	Mention // no value: Types are named, so their methods may run

	// Statements. Any expression is one too.
	Block  // Kids in order
	Assign // Kids[:N] = Kids[N:]
	If     // if Kids[0] then Kids[1] else Kids[2]; Kids[N] handles an error, unless N is 0
	For    // while Kids[0], or for ever if that is Blank, do Kids[1]
	Range  // for Kids[1], Kids[2] = range Kids[0] do Kids[3]
	Label  // Kids in order, which a Jump with the same N leaves
	Jump   // break or continue
	Goto   // to some Target
	Target // where a goto lands
	Return // Kids, or the results of Kids[0]; N is 1 for an error exit
	Exit   // a panic or the like, after Kids
	Defer  // the Call Kids[0]
	Go     // the Call Kids[0]
)
