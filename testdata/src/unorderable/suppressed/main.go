package main

import (
	"github.com/vixvet/vixvet/runtime/host"
	_ "github.com/vixvet/vixvet/testdata/src/unorderable/aim"
	_ "github.com/vixvet/vixvet/testdata/src/unorderable/excused"
)

func main() { _, _ = host.Play(nil) }
