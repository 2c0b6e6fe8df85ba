package main

import (
	"github.com/vixvet/vixvet/runtime/host"
	_ "github.com/vixvet/vixvet/testdata/src/unregistered/physics"
)

//lint:ignore VXS0906 there is no terrain in the menu
func main() { _, _ = host.Play(nil) }
