package tides

import (
	"github.com/vixvet/vixvet/testdata/src/kit"
)

//vixen:gamesystem
type Tide struct{ kit.Idle }

func NewTide() *Tide { return &Tide{} }
