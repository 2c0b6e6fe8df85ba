package fix

import (
	"io"
	"sync"
	"time"

	"github.com/vixvet/vixvet/runtime/frame"
)

type system struct{}

func (system) Update(frame.Tick) error { return nil }

type (
	Warehouse struct{}
	Prices    struct{}
	Guarded   struct{ mu sync.Mutex }
)

//vixen:gamesystem
type Sell struct { // want `VXS0405: Sell has no constructor, so it cannot be built; add func NewSell`
	_ frame.InLateUpdate
	system

	from, to *Warehouse // one slot, so one parameter
	Type     Prices
	io.Writer
	HTTPClock func() time.Time

	next    *Sell
	guarded Guarded
	waited  time.Duration
	sold    map[string]int
	err     error
} // stays with the type

//vixen:gamesystem
type Misnamed struct{ system } // want `VXS0405: Misnamed .* Newest would be one if it were called NewMisnamed`

func Newest() *Misnamed { return nil }

//vixen:gamesystem
type Exported struct{ system } // want `VXS0405: Exported .* newExported would be one if it were called NewExported`

func newExported() *Exported { return nil }

//vixen:gamesystem
type stock struct { // want `VXS0405: stock has no constructor`
	system
	stock *Warehouse
}
