package main

import (
	"errors"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/hajimehoshi/ebiten/v2"
)

// A player plays without a window, since only Draw needs one.
type player struct {
	*testing.T
	game          *Game
	held, pressed []ebiten.Key
}

func (p *player) Held(key ebiten.Key) bool    { return slices.Contains(p.held, key) }
func (p *player) Pressed(key ebiten.Key) bool { return slices.Contains(p.pressed, key) }

func newPlayer(t *testing.T) *player {
	p := &player{T: t}
	var err error
	if p.game, err = newGame(p, rand.New(rand.NewPCG(1, 2))); err != nil {
		t.Fatal(err)
	}
	return p
}

func (p *player) press(key ebiten.Key) {
	p.pressed = []ebiten.Key{key}
	p.wait(tick)
	p.pressed = nil
}

func (p *player) wait(d time.Duration) {
	for range d / tick {
		if err := p.game.Update(); err != nil {
			p.Fatal(err)
		}
	}
}

// sees returns the scene's system of type T, which must be there.
func sees[T any](p *player) T {
	p.Helper()
	for _, s := range p.game.loop.Systems() {
		if s, ok := s.(T); ok {
			return s
		}
	}
	p.Fatalf("there is no %T in\n%v", *new(T), &p.game.loop)
	panic("unreachable")
}

func TestFromTitleToTitle(t *testing.T) {
	p := newPlayer(t)
	p.press(ebiten.KeyEnter)
	p.held = []ebiten.Key{ebiten.KeySpace}
	p.wait(roundLength + time.Second)
	if result := sees[*GameOver](p).result; result.Score == 0 || p.game.best != result.Score {
		t.Errorf("the round ended with %+v, and the best score is %d", result, p.game.best)
	}

	p.press(ebiten.KeyEnter)
	if w := sees[*Ship](p).world; w.score != 0 || w.lives != 3 {
		t.Errorf("the second round starts with %+v", w)
	}
	sees[*Ship](p).world.lives = 0
	p.wait(tick)
	p.press(ebiten.KeyEscape)
	sees[*Title](p)
	p.pressed = []ebiten.Key{ebiten.KeyEscape}
	if err := p.game.Update(); !errors.Is(err, ebiten.Termination) {
		t.Errorf("Esc on the title gives %v", err)
	}
}

func TestPause(t *testing.T) {
	p := newPlayer(t)
	p.press(ebiten.KeyEnter)
	p.wait(3 * time.Second)
	w := sees[*Ship](p).world
	played, rocks := w.played, slices.Clone(w.rocks)
	p.press(ebiten.KeyP)
	p.wait(time.Second)
	if len(rocks) == 0 || w.played != played || !slices.Equal(w.rocks, rocks) {
		t.Errorf("during the pause, the rocks went from %v to %v", rocks, w.rocks)
	}
	p.press(ebiten.KeyP)
	if w.played == played {
		t.Error("the pause does not end")
	}
}
