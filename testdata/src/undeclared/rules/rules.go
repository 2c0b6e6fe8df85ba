package rules

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/undeclared/combat"
)

//vixen:gamesystem
type Regen struct{ layout *gameplay.Layout }

func NewRegen(l *gameplay.Layout) *Regen { return &Regen{l} }

func (r *Regen) Update(frame.Tick) error {
	combat.Stat(r.layout, "Helth")
	//lint:ignore VXS0957 a mod may bring it
	combat.Stat(r.layout, "Mana")
	return nil
}
