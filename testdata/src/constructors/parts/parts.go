// Package parts holds structs that other packages' systems are made of.
package parts

import (
	"image"

	"github.com/vixvet/vixvet/testdata/src/constructors/parts/internal/secret"
)

type ID int

type Grid struct{ Cells map[image.Point]ID }

type Options struct {
	Scale int
	Owner ID
	Mask  image.Image
}

type Closed struct{ cells map[int]int }

func (c *Closed) Put(n int) { c.cells[n]++ }

type Ready struct{ cells map[int]int }

func NewReady() Ready { return Ready{cells: map[int]int{}} }

func (r *Ready) Put(n int) { r.cells[n]++ }

type Sized struct{ cells map[int]int }

func NewSized(n int) Sized { return Sized{cells: make(map[int]int, n)} }

type hidden int

type Unexported struct{ Cells map[hidden]int }

type Internal struct{ Cells map[secret.Key]int }
