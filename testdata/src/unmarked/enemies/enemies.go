package enemies

import (
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Chase struct{ kit.Idle }

func NewChase() *Chase { return &Chase{} }

//vixen:system
type Flee struct{ kit.Idle }

func NewFlee() *Flee { return &Flee{} }
