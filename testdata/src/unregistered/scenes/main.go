package main

import (
	"fmt"
	"os"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type (
	Score struct{}
	Theme struct{}
)

//vixen:system
type Board struct{ kit.Idle }

func NewBoard(*Score) *Board { return &Board{} }

func play(l *frame.Loop, game service.Provider) error {
	r := service.Child(game)
	service.Add(r, &Score{})
	return l.Load(r, frame.Of[Board]()).Err()
}

func results(l *frame.Loop, game service.Provider) error {
	return l.Load(service.Child(game), frame.Of[Board]()).Err() // want `VXS0906: .*Board.*Score`
}

func late(l *frame.Loop) error {
	r := new(service.Registry)
	built := l.Load(r, frame.Of[Board]()) // want `VXS0906: .*Board.*Score`
	service.Add(r, &Score{})
	return built.Err()
}

func inherited(l *frame.Loop) error {
	parent := new(service.Registry)
	child := service.Child(parent)
	service.Add(parent, &Score{})
	return l.Load(child, frame.Of[Board]()).Err()
}

func perhaps(l *frame.Loop) error {
	r := new(service.Registry)
	if os.Getenv("SCORED") != "" {
		service.Add(r, &Score{})
	}
	return l.Load(r, frame.Of[Board]()).Err()
}

func main() {
	l, game := frame.NewLoop(), new(service.Registry)
	fmt.Println(play(l, game), results(l, game), late(l), inherited(l), perhaps(l))
	if _, ok := service.Get[*Theme](game); ok {
		fmt.Println(service.Must[*Theme](game))
	}
	fmt.Println(service.Must[*Theme](game)) // want `VXS0906: .*Theme`
}
