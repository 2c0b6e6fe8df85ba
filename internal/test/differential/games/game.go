// Package games writes random games, some correct and some with planted
// mistakes, in the many ways that people wire one. It knows the runtime's API
// and the rules' contract, and nothing of how the analyzers work.
//
// A game boots, runs one frame and exits. On standard error it prints, besides
// the host's log and any error:
//
//	<modules>...</modules>  its composition
//	<frame>...</frame>      its loop
//	ran alpha.Bake3         from each Update
//	no such name: Haste7    from a lookup of a tag or a stat that finds nothing
//	one value twice: Bake3  from a constructor that gets equal arguments
package games

import (
	"fmt"
	"math/rand/v2"
	"regexp"
)

// Module is the path of the module that games are written for.
const Module = "games"

// Switch is the environment variable that a game's branches depend on. It is
// either empty or not.
const Switch = "GAME_HARD"

// Name matches the names of what a game declares. Each is unique in its game,
// but for the mistakes that are about sharing one.
var Name = regexp.MustCompile(`[A-Z][a-z]+\d+`)

// A Game is a main package with its libraries.
type Game struct {
	Seed  uint64
	Dir   string            // of package main, in the module; the libraries are below it
	Files map[string]string // by slash-separated path in the module
	Late  map[string]string // files to write only after "vixvet gen"

	Marked   []string // the types meant to be declared, such as alpha.Bake3
	Mistakes []Mistake

	// Whether source may leave open what is in the frame, and in the composition.
	OpenFrame, OpenModules bool
}

// A Mistake is one that was planted.
type Mistake struct {
	Kind   string
	Code   string // of the rule that it breaks
	Hidden bool   // source alone cannot be certain of it
}

// A writer holds a game while it is being written.
type writer struct {
	*rand.Rand
	game    *Game
	names   int
	methods int // how many times statements have been moved into a method

	packages []*pkg // each may import those before it; main is the last
	unlinked []*pkg

	boot     bootKind
	app      handle
	provider string // what a bare loop builds its declared systems from
	services []service
	systems  []system
	modules  []module

	setUp     []string // statements on app, in any order
	afterBoot []string // statements on app, once it has the declared systems
	uses      []string // statements on cfg, in any order
	lookups   []string // statements on tags and layout
	options   []string // for the host

	veiled map[string]bool // the rules that something unknowable silences
}

// New returns the game that a seed stands for.
func New(seed uint64) *Game {
	w := &writer{
		Rand:   rand.New(rand.NewPCG(seed, 0)),
		game:   &Game{Seed: seed, Dir: fmt.Sprint("g", seed), Files: map[string]string{}, Late: map[string]string{}},
		veiled: map[string]bool{},
	}
	w.layOut()
	w.chooseBoot()
	for range 1 + w.IntN(4) {
		w.addService()
	}
	w.addSystems()
	if w.oneIn(2) {
		w.addModules()
	}
	for range w.IntN(3) {
		pick(w, nearMisses...)(w)
	}
	w.plant()
	w.writeMain()
	w.render()
	for i, m := range w.game.Mistakes {
		w.game.Mistakes[i].Hidden = m.Hidden || w.veiled[m.Code]
	}
	return w.game
}

func (w *writer) oneIn(n int) bool { return w.IntN(n) == 0 }

func pick[T any](w *writer, choices ...T) T { return choices[w.IntN(len(choices))] }

func shuffled[T any](w *writer, list []T) []T {
	out := make([]T, len(list))
	for i, j := range w.Perm(len(list)) {
		out[i] = list[j]
	}
	return out
}

// name returns a new exported name that starts with one of the stems.
func (w *writer) name(stems ...string) string {
	w.names++
	return fmt.Sprint(pick(w, stems...), w.names)
}
