// Package api encodes what a package shows to its importers: its exported
// objects, and those of its own types that they lead to.
//
// It differs from [golang.org/x/tools/go/gcexportdata] in two ways, which make
// it worth having. A type of another package is only named, where export data
// repeats it with all that it leads to: most of net/http, for each package that
// mentions an http.Client. And there are no positions, so the encoding stays the
// same for as long as importers cannot tell a difference.
//
// The encoding is a stream of unsigned varints and strings. Types are numbered as
// they are completed, and a type that is met again is written as its number. A
// defined type or a type parameter is complete once it has its name: the rest,
// which may lead back to it, waits until the object at hand has been written.
//
// Data must be decoded by the program that encoded it, and be undamaged.
package api

// A tag begins each object and each type.
type tag uint64

const (
	end tag = iota

	constObject
	varObject
	funcObject
	typeObject

	knownType     // by its number
	basicType     // by its kind
	universalType // by its name
	importedType  // by its package and name
	definedType
	aliasType
	instanceType
	typeParam
	pointerType
	sliceType
	arrayType
	mapType
	chanType
	funcType
	structType
	interfaceType
	unionType
)

// A queue holds the parts of types that wait their turn. The encoder and the
// decoder add to theirs in the same order.
type queue []func()

func (q *queue) add(f func()) { *q = append(*q, f) }

func (q *queue) drain() {
	for i := 0; i < len(*q); i++ {
		(*q)[i]()
	}
	*q = (*q)[:0]
}
