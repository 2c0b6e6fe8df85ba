package excused

import "github.com/vixvet/vixvet/testdata/src/kit"

type Pad struct{}

//vixen:gamesystem
//lint:ignore VXS0906 only consoles have a pad
type Rumble struct{ kit.Idle }

func NewRumble(*Pad) *Rumble { return nil }
