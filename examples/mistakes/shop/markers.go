package shop

import "github.com/vixvet/vixvet/runtime/frame"

// Ledger has VXS0404.
//
//vixen:gamesystem
type Ledger struct{}

func NewLedger() *Ledger { return &Ledger{} }

func (*Ledger) Updte(frame.Tick) error { return nil }

// Restock has VXS0405.
//
//vixen:gamesystem
type Restock struct{}

func NewRestock() *Restock { return &Restock{} }

func NewRestockFrom(string) *Restock { return &Restock{} }

func (*Restock) Update(frame.Tick) error { return nil }

// Clerk has VXS0406.
//
//vixen:gamesystem
type Clerk interface{ frame.System }

// Audit has VXS0904.
//
//vixen:gamesytem
type Audit struct{}

func NewAudit() *Audit { return &Audit{} }

// Update has VXS0910.
//
//lint:ignore VXS0999 there is no such rule
func (*Audit) Update(frame.Tick) error { return nil }
