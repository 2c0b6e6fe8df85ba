// Package library has a fix only for a system that other packages get by pointer.
package library

import "github.com/vixvet/vixvet/runtime/frame"

type Pointed struct{ n int }

func NewPointed() *Pointed { return &Pointed{} }

func (p Pointed) Update(frame.Tick) error { p.n++; return nil } // want `VXS0916: Pointed`

//vixen:system
type Copied struct{ n int }

func NewCopied() Copied { return Copied{} }

func (c Copied) Update(frame.Tick) error { c.n++; return nil } // want `VXS0916: Copied`
