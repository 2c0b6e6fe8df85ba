package fix

import loop "github.com/vixvet/vixvet/runtime/frame"

//vixen:gamesystem
type Swapped struct{} // want `VXS0404: Swapped .* its method Udpate looks like a misspelt Update`

func NewSwapped() *Swapped { return nil }

func (s *Swapped) Udpate(loop.Tick) error { return nil }

//vixen:gamesystem
type Lower struct{} // want `VXS0404: Lower .* its method update looks like a misspelt Update`

func NewLower() *Lower { return nil }

func (*Lower) update(seconds float64) {}
