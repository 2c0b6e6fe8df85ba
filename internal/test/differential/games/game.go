// Package games writes random games, some correct and some with planted
// mistakes, in the many ways that people wire one. It knows the runtime's API
// and the rules' contract, and nothing of how the analyzers work.
//
// A game boots, runs one frame, plays its callbacks and scenes, and exits. On
// standard error it prints, besides the host's log and any error:
//
//	<game>...</game>        around all that main does
//	<modules>...</modules>  its composition
//	<frame>...</frame>      a loop, before each frame
//	ran alpha.Bake3         from each Update, or "paused" from ShouldRun in its stead
//	called alpha.Bake3.Draw from each Draw, Close and ShouldRun
//	effect Noisy5           from a function with a side effect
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

// The environment variables that a game reads.
const (
	hardMode = "GAME_HARD" // a switch that branches depend on
	keys     = "GAME_KEYS" // the player's input, which picks callbacks and scenes
)

// Settings are the environments to run a game in. Between them they take both sides
// of each branch, and call callbacks in both orders. Each visits every scene.
var Settings = [][]string{
	{hardMode + "=", keys + "=00001"},
	{hardMode + "=on", keys + "=00001"},
	{hardMode + "=", keys + "=110001"},
	{hardMode + "=on", keys + "=110001"},
}

// Anchor starts the name of one system in each frame that a game runs. No other frame has that system.
const Anchor = "Anchor"

// Name matches the names of what a game declares. Each is unique in its game,
// but for the mistakes that are about sharing one.
var Name = regexp.MustCompile(`[A-Z][a-z]+\d+`)

// A Game is a main package with its libraries.
type Game struct {
	Seed  uint64
	Dir   string            // of package main, in the module; the libraries are below it
	Files map[string]string // by slash-separated path in the module
	Late  map[string]string // files to write only after "vixvet gen"

	Marked   []string // the types meant to have a marker, such as alpha.Bake3
	Wants    []Want
	Edges    [][2]string // planted ones, whose ends are meant to share a frame
	Mistakes []Mistake

	Undecidable bool // it is written in a style of which source cannot be certain
}

// A Want is a line that a game is meant to print.
type Want struct {
	Line string
	Code string // of the rule that is broken if it does not
	If   string // if not empty, the line is due only if this system runs
}

// A Mistake is one that was planted.
type Mistake struct {
	Kind        string
	Code        string // of the rule that it breaks
	Undecidable bool   // it depends on input, or the game's style leaves it open
}

// A writer holds a game while it is being written.
type writer struct {
	*rand.Rand
	game  *Game
	names int

	packages []*pkg // each may import those before it; main is the last
	unlinked []*pkg

	boot     bootKind
	app      handle
	provider string // what a bare loop builds its declared systems from
	keep     string // the predicate that picks the declared systems, if any
	screen   string // the type that is passed to DrawOn, if any
	services []service
	systems  []system // what an edge may name, in the frame that is being written
	modules  []module
	scenes   []*scene
	stage    handle // what the scenes act on

	prelude   []string    // statements that main starts with
	setUp     []string    // statements on app, in any order
	afterBoot []string    // statements on app, once it has the declared systems
	callbacks [2][]string // statements on app, for each key
	uses      []string    // statements on cfg, in any order
	lookups   []string    // statements on tags and layout

	previews bool // a second loop gets the declared systems

	veiled map[string]bool // the rules that the game's style leaves undecidable
}

// New returns the game that a seed stands for.
func New(seed uint64) *Game {
	w := &writer{
		Rand:   rand.New(rand.NewPCG(seed, 0)),
		game:   &Game{Seed: seed, Dir: fmt.Sprint("g", seed), Files: map[string]string{}, Late: map[string]string{}},
		veiled: map[string]bool{},
	}
	w.layOut()
	first := plantFor(seed)
	w.chooseBoot(first)
	for range 1 + w.IntN(4) {
		w.addService()
	}
	w.addSystems()
	if w.oneIn(2) {
		w.addModules()
	}
	if w.oneIn(4) {
		w.addScenes()
	}
	for range w.IntN(4) {
		pick(w, nearMisses...)(w)
	}
	w.plant(first)
	w.writeMain()
	w.render()
	for i, m := range w.game.Mistakes {
		w.game.Mistakes[i].Undecidable = m.Undecidable || w.veiled[m.Code]
	}
	return w.game
}

// veil notes a style of which source cannot be certain, and the rules whose mistakes that may cover.
func (w *writer) veil(codes ...string) {
	w.game.Undecidable = true
	for _, code := range codes {
		w.veiled[code] = true
	}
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
