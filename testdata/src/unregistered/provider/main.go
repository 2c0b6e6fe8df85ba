package main

import (
	"reflect"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	_ "github.com/vixvet/vixvet/testdata/src/unregistered/physics"
)

type container map[reflect.Type]any

func (c container) Lookup(key reflect.Type) (any, bool) {
	s, ok := c[key]
	return s, ok
}

func main() { _ = frame.NewLoop().AddDeclared(service.Child(container{})) }
