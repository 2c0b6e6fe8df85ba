package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

//vixen:system
type Ship struct{ kit.Idle }

func NewShip() *Ship { return &Ship{} }

//vixen:system
type Rocks struct{ kit.Idle }

func NewRocks() *Rocks { return &Rocks{} }

// Escort brings a ship of its own.
//
//vixen:system
type Escort struct{ kit.Idle }

func NewEscort(l *frame.Loop) *Escort {
	l.Add(NewShip()) // want `VXS0901: Ship is added by hand, but is already in this frame`
	return &Escort{}
}

type Layer struct{ kit.Idle }

func listedTwice(l *frame.Loop, p service.Provider) error {
	return l.Load(p,
		frame.Of[Ship](),
		frame.Of[Rocks](),
		frame.Of[Ship](), // want `VXS0901: Ship is listed, but is already in this frame from .*main.go:\d+`
	).Err()
}

func escorted() error {
	l, r := frame.NewLoop(), new(service.Registry)
	service.Add(r, l)
	return l.Load(r, frame.Of[Ship](), frame.Of[Escort]()).Err()
}

func behindAFlag(p service.Provider) {
	l := frame.NewLoop()
	l.Add(NewRocks())
	if os.Getenv("HARD") != "" {
		l.Add(NewRocks()) // want `VXS0901: Rocks`
	}
}

// The rest are right.

func oneAfterTheOther(l *frame.Loop, p service.Provider) error {
	return errors.Join(l.Load(p, frame.Of[Ship]()).Err(), l.Load(p, frame.Of[Ship](), frame.Of[Rocks]()).Err())
}

func parallax() { frame.NewLoop().Add(&Layer{}, &Layer{}, &Layer{}) }

func perhapsClosed() {
	l := frame.NewLoop()
	l.Add(NewShip())
	if os.Getenv("RESET") != "" {
		_ = l.Close()
	}
	l.Add(NewShip())
}

func either() {
	l := frame.NewLoop()
	if os.Getenv("HARD") != "" {
		l.Add(NewShip(), NewRocks())
	} else {
		l.Add(NewShip())
	}
}

func main() {
	r := new(service.Registry)
	fmt.Println(listedTwice(frame.NewLoop(), r), escorted(), oneAfterTheOther(frame.NewLoop(), r))
	behindAFlag(r)
	parallax()
	perhapsClosed()
	either()
}
