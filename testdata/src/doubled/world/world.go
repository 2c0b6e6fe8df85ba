package world

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
	"github.com/vixvet/vixvet/testdata/src/doubled/world/steps"
)

func New() *steps.World {
	w := &steps.World{Loop: frame.NewLoop()}
	steps.Run(w)
	w.Loop.Add(shop.NewRestock()) // want `VXS0901: Restock .* AddDeclared at .*steps.go:10`
	return w
}
