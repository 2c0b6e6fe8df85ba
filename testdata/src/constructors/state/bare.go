package state

import (
	"io"
)

var _ io.Reader

// Both fixes add imports at one place, so the second waits.

//vixen:gamesystem
type Tiles struct{ board } // want `VXS0404: Tiles`

//vixen:gamesystem
type Idle struct{} // want `VXS0404: Idle`
