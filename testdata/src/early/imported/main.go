// An imported package's init has run before this one's variables are set.
package main

import (
	"fmt"

	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/early/imported/tides"
)

var _ *tides.Tide

var app, err = host.Play(nil)

func main() { fmt.Println(app, err) }
