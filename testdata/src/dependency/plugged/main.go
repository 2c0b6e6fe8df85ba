package main

import (
	"github.com/vixvet/vixvet/testdata/src/dependency/extensible"
	_ "github.com/vixvet/vixvet/testdata/src/dependency/plugin"
)

func main() {
	extensible.Registered()
	extensible.Defaults()
	extensible.Extended()
}
