// Each fix here would change what other code does, or break it.
package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Saver struct{ kit.Idle }

func (*Saver) Close() {} // want `VXS0912: .*Saver`

var _ interface{ Close() } = (*Saver)(nil)

type Door struct{ kit.Idle }

func (*Door) Close() error { return nil }

type Gate struct{ kit.Idle }

func (*Gate) Close() error { return nil }

type Hatch struct{ kit.Idle }

func (*Hatch) Close() error { return nil }

func kind(s frame.System) string {
	switch s.(type) {
	case Door:
		return "door"
	}
	if _, ok := s.(Gate); ok {
		return "gate"
	}
	return ""
}

func main() {
	l := frame.NewLoop()
	l.Add(&Saver{})
	l.Add(Door{}) // want `VXS0912: .*Door is added as a value`
	l.Add(Gate{}) // want `VXS0912: .*Gate is added as a value`
	var hatch Hatch = Hatch{}
	l.Add(hatch) // want `VXS0912: .*Hatch is added as a value`
	_ = l.Frame(0)
}
