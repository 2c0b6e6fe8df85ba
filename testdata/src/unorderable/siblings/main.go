package main

import (
	"github.com/vixvet/vixvet/runtime/host"
	_ "github.com/vixvet/vixvet/testdata/src/unorderable/both"
)

func main() { _, _ = host.Play(nil) } // want `VXS0908: .*Aim is at .*aim/aim.go:\d+.*Brake is at .*brake/brake.go:\d+`
