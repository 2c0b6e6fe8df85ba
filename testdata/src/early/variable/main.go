package main

import (
	"fmt"

	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

//vixen:gamesystem
type Tide struct{ kit.Idle }

func NewTide() *Tide { return &Tide{} }

var app, err = host.Play(nil) // want `VXS0902: .*init`

func main() { fmt.Println(app, err) }
