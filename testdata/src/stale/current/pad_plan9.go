package current

// Pad is not generated, but is no part of this build.
//
//vixen:gamesystem
type Pad struct{ *Sell }

func NewPad() *Pad { return nil }
