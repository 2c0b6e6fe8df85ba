package main

import (
	"fmt"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Saver struct {
	kit.Idle
	dirty bool
}

func (s *Saver) Close() { // want `VXS0912: .*Saver has the method Close\(\), .*make it Close\(\) error`
	if !s.dirty {
		return
	}
	defer func() { return }()
	s.dirty = false
}

type Stars struct{ kit.Idle }

func (*Stars) Draw() {} // want `VXS0912: .*Stars`

type Clouds struct{ kit.Idle }

func (*Clouds) Draw(t frame.Tick) { fmt.Println(t) } // want `VXS0912: .*Clouds`

type Pause struct{ kit.Idle }

func (*Pause) ShouldRun() bool { return true } // want `VXS0912: .*Pause`

type Door struct{ kit.Idle }

func (*Door) Close() error { return nil }

type Gate struct{ kit.Idle }

func (*Gate) ShouldRun(frame.Tick) bool { return true }

func main() {
	l := frame.NewLoop()
	l.Add(&Saver{}, &Stars{}, &Clouds{}, &Pause{})
	l.Add(Door{}) // want `VXS0912: .*Door is added as a value, but its Close has a pointer receiver`
	rest := []frame.System{
		Gate{}, // want `VXS0912: .*Gate is added as a value, but its ShouldRun`
	}
	l.Add(rest...)
	_ = l.Frame(0)
}
