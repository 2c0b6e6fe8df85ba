package main

import (
	"fmt"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
)

func (g *Game) title() error {
	return g.loop.Load(&g.services, frame.Of[Stars](), frame.Of[Title]()).Err()
}

// level starts a round, with a new world in a registry of its own.
func (g *Game) level() error {
	scene := service.Child(&g.services)
	service.Add(scene, newWorld())
	return g.loop.Load(scene,
		frame.Of[Stars](), frame.Of[Pause](),
		frame.Of[Rocks](), frame.Of[Shots](), frame.Of[Ship](), frame.Of[Sparks](),
		frame.Of[Collide](), frame.Of[Referee](),
	).Err()
}

func (g *Game) gameOver(result Result) error {
	g.best = max(g.best, result.Score)
	scene := service.Child(&g.services)
	service.AddValue(scene, result)
	return g.loop.Load(scene, frame.Of[Stars](), frame.Of[GameOver]()).Err()
}

// Title waits for the player to start or to quit.
//
//vixen:system
type Title struct {
	game *Game
	keys Keys
}

func NewTitle(g *Game, keys Keys) *Title { return &Title{game: g, keys: keys} }

func (t *Title) Update(frame.Tick) error {
	switch {
	case t.keys.Pressed(ebiten.KeyEnter):
		return t.game.level()
	case t.keys.Pressed(ebiten.KeyEscape):
		return ebiten.Termination
	}
	return nil
}

func (t *Title) Draw(screen *ebiten.Image) {
	writeCentred(screen, "METEOR MINUTE", 120, 5, gold)
	writeCentred(screen, "Arrows fly, Space fires, P pauses.", 240, 2, white)
	writeCentred(screen, "Hits in a row multiply your score.", 275, 2, white)
	writeCentred(screen, "Enter to play, Esc to quit", 360, 2, cyan)
}

// A Result is how a round ended.
type Result struct {
	Score    int
	Survived bool
}

// GameOver shows the result, and offers another round.
//
//vixen:system
type GameOver struct {
	game   *Game
	keys   Keys
	result Result
}

func NewGameOver(g *Game, keys Keys, r Result) *GameOver {
	return &GameOver{game: g, keys: keys, result: r}
}

func (o *GameOver) Update(frame.Tick) error {
	switch {
	case o.keys.Pressed(ebiten.KeyEnter):
		return o.game.level()
	case o.keys.Pressed(ebiten.KeyEscape):
		return o.game.title()
	}
	return nil
}

func (o *GameOver) Draw(screen *ebiten.Image) {
	headline := "GAME OVER"
	if o.result.Survived {
		headline = "YOU MADE IT"
	}
	writeCentred(screen, headline, 120, 5, gold)
	writeCentred(screen, fmt.Sprintf("Score %d   Best %d", o.result.Score, o.game.best), 240, 3, white)
	writeCentred(screen, "Enter to play again, Esc for the title", 360, 2, cyan)
}

// Pause stops and starts the world.
//
//vixen:system
type Pause struct {
	_ frame.InInput

	world *World
	keys  Keys
}

func NewPause(w *World, keys Keys) *Pause { return &Pause{world: w, keys: keys} }

func (p *Pause) Update(frame.Tick) error {
	if p.keys.Pressed(ebiten.KeyP) || p.keys.Pressed(ebiten.KeyEscape) {
		p.world.paused = !p.world.paused
	}
	return nil
}

// Referee keeps the time and ends the round. Its phase is the last, so the
// score is drawn over everything else.
//
//vixen:system
type Referee struct {
	_ frame.InLateUpdate
	pausable

	game *Game
}

func NewReferee(w *World, g *Game) *Referee { return &Referee{pausable: pausable{w}, game: g} }

func (r *Referee) Update(t frame.Tick) error {
	const bonusPerLife = 1000
	w := r.world
	if w.played += t.Delta; w.played < roundLength && w.lives > 0 {
		return nil
	}
	return r.game.gameOver(Result{Score: w.score + bonusPerLife*w.lives, Survived: w.lives > 0})
}

func (r *Referee) Draw(screen *ebiten.Image) {
	w := r.world
	write(screen, fmt.Sprintf("%06d x%d", w.score, w.multiplier()), point{10, 4}, 2, gold)
	writeCentred(screen, fmt.Sprint(int((roundLength-w.played+time.Second-1)/time.Second)), 4, 2, white)
	for life := range w.lives {
		drawShip(screen, point{width - 22 - 30*float64(life), 22})
	}
	if w.paused {
		writeCentred(screen, "PAUSED", 190, 5, white)
	}
}
