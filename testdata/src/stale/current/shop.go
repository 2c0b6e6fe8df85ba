// Package current has been edited since it was generated, but in no way that matters.
package current

import (
	clock "time"

	"github.com/vixvet/vixvet/runtime/frame"
)

type Warehouse struct{}

//vixen:gamesystem
type Sell struct{ sold int }

func NewSell(renamed *Warehouse, now func() (t clock.Time), added ...string) *Sell { return nil }

func (*Sell) Update(frame.Tick) error { return nil }

//vixen:gamesystem
type Audit struct{ *Sell }

func NewAudit(struct{ Strict bool }) (Audit, error) { return Audit{}, nil }

//vixen:gamesystem
type Refused struct{ *Sell } // want `VXS0405`

func NewRefused() *Refused    { return nil }
func NewRefusedToo() *Refused { return nil }
