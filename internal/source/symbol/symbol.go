// Package symbol names functions and variables in a way that can stand in a fact.
package symbol

import (
	"strings"

	"github.com/vixvet/vixvet/internal/source/importpath"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A Name identifies a function, method or package-level variable:
// an import path, a space, and then F, T.M or V.
type Name string

// Of returns the name of a member of the package with the given path.
func Of(path, member string) Name { return Name(path + " " + member) }

// MethodOf returns the name of a method of the named type t or *t.
func MethodOf(t typekey.Key, method string) Name {
	path, name := t.Base().Origin()
	return Of(path, name+"."+method)
}

// Package returns the import path.
func (n Name) Package() string {
	path, _, _ := strings.Cut(string(n), " ")
	return path
}

// Member returns the name within its package.
func (n Name) Member() string {
	_, member, _ := strings.Cut(string(n), " ")
	return member
}

// Last returns the name without its package or receiver.
func (n Name) Last() string {
	member := n.Member()
	return member[strings.LastIndexByte(member, '.')+1:]
}

// Short returns the name as the package with the given path would write it.
func (n Name) Short(from string) string {
	member, _, _ := strings.Cut(n.Member(), "#")
	if n.Package() == from {
		return member
	}
	return importpath.UsualName(n.Package()) + "." + member
}

// Receiver returns the name of a method's type, or "" if n is no method's.
func (n Name) Receiver() string {
	member := n.Member()
	return member[:max(0, strings.LastIndexByte(member, '.'))]
}
