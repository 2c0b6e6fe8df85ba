// The variable holds only a function, which main calls once every init has run.
package main

import (
	"fmt"
	"sync"

	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

//vixen:gamesystem
type Tide struct{ kit.Idle }

func NewTide() *Tide { return &Tide{} }

var boot = sync.OnceValues(func() (*host.App, error) { return host.Play(nil) })

func main() { fmt.Println(boot()) }
