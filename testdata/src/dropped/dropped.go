// Package dropped leaves Activations unread.
package dropped

import (
	"log"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/service"
)

type result = frame.Activation

func load(p service.Provider) result { return frame.NewLoop().AddDeclared(p) }

func wrong(loop, other *frame.Loop, c *gameplay.Composition, p service.Provider) {
	loop.AddDeclared(p)           // want `VXS0903: the Activation from AddDeclared is dropped`
	other.AddDeclaredFunc(p, nil) // want `VXS0903: .* AddDeclaredFunc`
	other.Load(p)                 // want `VXS0903: .* Load`
	(loop.AddEach(p))             // want `VXS0903: .* AddEach`
	c.AddSystems(loop, p)         // want `VXS0903: .* AddSystems`
	load(p)                       // want `VXS0903: .* load`
	go load(p)                    // want `VXS0903`
	defer load(p)                 // want `VXS0903`
	each := loop.AddEach
	each(p) // want `VXS0903: .* each`
}

func logged(a frame.Activation) frame.Activation {
	log.Print(a.Missing)
	return a
}

type Activation struct{}

func activate() Activation { return Activation{} }

func right(loop *frame.Loop, p service.Provider) error {
	_ = loop.AddEach(p)
	var _ = load(p)
	logged(load(p))
	activate()
	//lint:ignore VXS0903 these systems need nothing
	load(p)
	return load(p).Err()
}

func checksAnother(loop *frame.Loop, p service.Provider) frame.Activation {
	log.Print(loop.Load(p).Err())
	return loop.AddEach(p)
}

func halfChecked(loop *frame.Loop, p service.Provider) {
	checksAnother(loop, p) // want `VXS0903: .* checksAnother`
}
