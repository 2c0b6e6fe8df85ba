package facts

import (
	"bytes"
	"go/types"
	"hash/crc32"
	"slices"

	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A Shape is a type's method set, as a short hash of each method. It lets
// package main say which interface a service implements when it imports neither.
type Shape []byte

const hashLen = 3

func shapeOf(t types.Type) Shape {
	var shape Shape
	for sel := range types.NewMethodSet(t).Methods() {
		sum := crc32.ChecksumIEEE([]byte(sel.Obj().Id() + string(typekey.Of(sel.Type()))))
		shape = append(shape, byte(sum), byte(sum>>8), byte(sum>>16))
	}
	return shape
}

// Implements reports whether s has all the methods of iface, which has some.
func (s Shape) Implements(iface Shape) bool {
	have := slices.Collect(slices.Chunk(s, hashLen))
	for want := range slices.Chunk(iface, hashLen) {
		if !slices.ContainsFunc(have, func(method Shape) bool { return bytes.Equal(method, want) }) {
			return false
		}
	}
	return len(iface) > 0
}
