// Each system lacks a service that is nearly there.
package main

import (
	"io"
	"log/slog"
	"os"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
	_ "github.com/vixvet/vixvet/testdata/src/unregistered/excused"
	"github.com/vixvet/vixvet/testdata/src/unregistered/level"
	"github.com/vixvet/vixvet/testdata/src/unregistered/physics"
)

type (
	Clock  struct{}
	Seed   int
	Grid   struct{}
	Absent struct{}
	Score  struct{}
)

//vixen:gamesystem
type WantsPointer struct{ kit.Idle } // want `VXS0906: .*WantsPointer needs \*main.Clock, .* main.Clock is registered`

//vixen:gamesystem
type WantsValue struct{ kit.Idle } // want `VXS0906: .*WantsValue needs main.Seed, .* \*main.Seed is registered`

//vixen:gamesystem
type WantsNamesake struct{ kit.Idle } // want `VXS0906: .*WantsNamesake needs \*main.Grid, .* .*level.Grid is registered`

//vixen:gamesystem
type WantsConcrete struct{ kit.Idle } // want `VXS0906: .*WantsConcrete needs \*os.File, .* io.Writer is registered`

//vixen:gamesystem
type WantsSeveral struct{ kit.Idle } // want `VXS0906: .*WantsSeveral needs \*main.Absent, \*main.Score and \*gameplay.Layout`

//vixen:gamesystem
type Content struct{ kit.Idle }

func NewWantsPointer(*Clock) *WantsPointer                            { return nil }
func NewWantsValue(Seed) *WantsValue                                  { return nil }
func NewWantsNamesake(*Grid) *WantsNamesake                           { return nil }
func NewWantsConcrete(*os.File) *WantsConcrete                        { return nil }
func NewWantsSeveral(*Absent, *Score, *gameplay.Layout) *WantsSeveral { return nil }

func NewContent(*frame.Loop, *slog.Logger, []byte, func(a int), physics.Terrain, ...Absent) *Content {
	return nil
}

type Game struct{}

func (Game) OnInitialise(app *host.App) error {
	service.AddValue(app.Services, Clock{})
	service.Add(app.Services, new(Seed))
	service.Add(app.Services, &level.Grid{})
	service.Add[io.Writer](app.Services, os.Stdout)
	service.AddValue(app.Services, []uint8{})
	service.Add(app.Services, func(b int) {})
	level.Register(app.Services)
	type Absent struct{}
	service.Add(app.Services, &Absent{})
	return nil
}

func main() { _, _ = host.Start(Game{}) }
