package fix

import (
	"io"
) // the last import

// Ledger has a constructor and a method, whose receiver the fix follows.
//
//vixen:gamesystem
type Ledger struct{} // want `VXS0404: Ledger .* it has no Update method`

func NewLedger() *Ledger { return &Ledger{} }

func (book Ledger) Updated() bool { return false } // stays with Updated

//vixen:gamesystem
type Till struct { // want `VXS0404: Till .* no Update method`
	receipts io.Writer
}

type (
	//vixen:gamesystem
	First struct{} // want `VXS0404: First`

	//vixen:gamesystem
	Second int // want `VXS0404: Second`
)
