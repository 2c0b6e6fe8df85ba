package doubled

import (
	"testing"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/doubled/shop"
)

func TestAlone(t *testing.T) {
	loop := frame.NewLoop()
	loop.Add(shop.NewRestock())
}

func TestBoth(t *testing.T) {
	var loop *frame.Loop
	t.Run("declared", func(*testing.T) {
		loop = frame.NewLoop()
		_ = loop.AddDeclared(nil)
	})
	t.Run("by hand", func(*testing.T) {
		loop = frame.NewLoop()
		loop.Add(shop.NewRestock())
	})
}

func TestDoubled(t *testing.T) {
	loop := frame.NewLoop()
	_ = loop.AddDeclared(nil)
	loop.Add(shop.NewRestock()) // want `VXS0901: Restock`
}
