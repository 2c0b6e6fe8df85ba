// The program makes each mistake with functions that can be made with types.
package main

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/service"
)

type (
	World  struct{}
	Audio  struct{}
	Canvas struct{}
	Sheet  struct{}
)

//vixen:system
func Poll(*World) {}

//vixen:system
func Move(frame.Tick, *World) error { return nil }

//vixen:system
func Beep(*Audio) {}

//vixen:draw
func HUD(*World, *Canvas) {}

//vixen:draw
func Print(*Sheet) {} // want `VXS0912: main.Print draws on a \*main.Sheet, but no loop is drawn on one.* frame.DrawOn is given a \*main.Canvas at .*mistakes.go:\d+`

func forgotten(*World) {}

func sprites(*Canvas) {}

func (*World) step() {}

//vixen:system
type Late struct{ _ frame.InLateUpdate }

func NewLate() *Late { return &Late{} }

func (*Late) Update(frame.Tick) error { return nil }

var (
	loop     frame.Loop
	services service.Registry
)

func load(list ...frame.Declaration) {
	if err := loop.Load(&services, list...).Err(); err != nil {
		panic(err)
	}
	_ = loop.Simulate(1)
}

func early(f any) frame.Declaration { return frame.OfFunc(f).In(frame.Input) }

type Rules struct{}

func (Rules) Name() string { return "Rules" }

func (Rules) Configure(b *gameplay.Builder) {
	b.System(frame.Update, frame.OfFunc(Poll).In(frame.Input)) // want `VXS0908: .*main.Poll is given the phase Update, but its In names Input`
}

func main() {
	w := &World{}
	service.Add(&services, w)
	load(frame.OfFunc(Beep))      // want `VXS0906: main.Beep needs \*main.Audio`
	load(frame.OfFunc(forgotten)) // want `VXS0913: frame.OfFunc names main.forgotten, which has no marker`
	load(frame.OfFunc(sprites))   // want `VXS0913: frame.OfFunc names main.sprites`
	load(frame.OfFunc(w.step))    // want `VXS0913: frame.OfFunc names a closure or a method`
	load(
		frame.OfFunc(Poll),
		frame.OfFunc(Move),
		frame.OfFunc(Poll), // want `VXS0901: Poll is listed, but is already in this frame`
	)
	load(
		early(Move),
		early(Move), // want `VXS0901: Move is listed`
	)
	load(
		frame.OfFunc(Poll).After(Move), // want `VXS0908: .*main.Poll.*main.Move`
		frame.OfFunc(Move).After(Poll),
	)
	load(frame.OfFunc(HUD), early(Poll).After(HUD))         // want `VXS0908: main.Poll runs in Input, so it cannot run after main.HUD, which runs in Render`
	load(frame.Of[Late]().In(frame.Input))                  // want `VXS0908: .*main.Late is given the phase Input, but its type names LateUpdate`
	load(frame.OfFunc(Print), frame.OfFunc(Move).When(nil)) // want `VXS0919: .* the function is nil`

	paused := frame.OfFunc(Move)
	paused.In(frame.Input) // want `VXS0903: the result of In is dropped`

	// A pushed scene is a frame of its own, and Pop goes back to the one below.
	load(paused)
	_ = loop.Push(&services, frame.OfFunc(Move))
	_ = loop.Simulate(1)
	_ = loop.Pop()
	_ = loop.AddEach(&services, frame.OfFunc(Move)) // want `VXS0901: Move is listed`

	_, _ = gameplay.NewConfig().Use(Rules{}).Build()
	_ = frame.DrawOn(&loop, &Canvas{})
}
