package wiring

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
)

func All(loop *frame.Loop, p service.Provider) error { return loop.AddDeclared(p).Err() }
