package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	_ "github.com/vixvet/vixvet/testdata/src/unorderable/both"
)

func main() {
	_, _ = host.Play(nil, host.Only(func(d frame.Declaration) bool { return d.Type().Name() != "Aim" }))
}
