package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	_ "github.com/vixvet/vixvet/testdata/src/unregistered/physics"
)

func main() { // want `VXS0906: physics.Collider`
	_ = frame.NewLoop().AddDeclared(new(service.Registry))
}
