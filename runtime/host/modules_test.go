package host_test

import (
	"errors"
	"io"
	"testing"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

type custom func(*gameplay.Builder)

func (custom) Name() string                    { return "Custom" }
func (c custom) Configure(b *gameplay.Builder) { c(b) }

// composing returns a game of one module, which registers a Seed after Compose.
func composing(t *testing.T, module custom) setUp {
	c, err := gameplay.NewConfig().Use(module).Build()
	if err != nil {
		t.Fatal(err)
	}
	return func(app *host.App) error {
		app.Compose(c)
		service.AddValue(app.Services, Seed(7))
		return nil
	}
}

type Seed int

func TestEachAppGetsItsOwnModuleServices(t *testing.T) {
	game := composing(t, func(b *gameplay.Builder) {
		b.Services(func(r *service.Registry) error {
			service.Add(r, &Warehouse{Crates: int(service.Must[Seed](r))})
			return nil
		})
	})
	one, _ := start(t, game)
	two, _ := start(t, game)
	match(t, errors.Join(one.Activation().Err(), one.Loop.Frame(0)), `^<nil>$`)
	match(t, []int{service.Must[*Warehouse](one.Services).Crates, service.Must[*Warehouse](two.Services).Crates}, `^\[8 7\]$`)
}

func TestModuleServicesThatFail(t *testing.T) {
	for want, register := range map[string]func(*service.Registry) error{
		`the services of module Custom: EOF`:                     func(*service.Registry) error { return io.EOF },
		`(?s)module Custom: panic at .*: bug.*modules_test\.go:`: func(*service.Registry) error { panic("bug") },
	} {
		game := composing(t, func(b *gameplay.Builder) {
			b.Services(register).System(frame.Update, frame.Make(func(service.Provider) (haggle, error) {
				t.Error("a system was built without its module's services")
				return haggle{}, nil
			}))
		})
		_, err := host.Start(game, logTo(io.Discard))
		match(t, err, want)
		_, err = host.Play([]host.Contribution{game}, logTo(io.Discard))
		match(t, err, want)

		app, log := start(t, Shop{})
		match(t, game(app), `^<nil>$`)
		match(t, app.Refused(), want)
		match(t, app.Activation().Err(), `^host_test.haggle is not running: the services of module Custom`)
		match(t, log, `Composition refused: .* event=13034`)
	}
}

func TestAConstructorThatChangesTheSceneEndsTheBoot(t *testing.T) {
	scene := frame.Make(func(service.Provider) (idle, error) { return idle{}, nil })
	director := frame.Make(func(p service.Provider) (haggle, error) {
		return haggle{}, service.Must[*frame.Loop](p).Load(p, scene).Err()
	})
	app, _ := start(t, composing(t, func(b *gameplay.Builder) { b.System(frame.Update, director).System(frame.Render, scene) }))
	match(t, app.Loop, `^Update\n  host_test.idle\n$`)
}

func TestAConstructorsPanicIsLoggedWithItsStack(t *testing.T) {
	_, log := start(t, composing(t, func(b *gameplay.Builder) {
		b.System(frame.Update, frame.Make(func(service.Provider) (haggle, error) { panic("bug") }))
	}))
	match(t, log, `haggle is not running: panic at .*: bug" event=13032 stack=".*modules_test\.go:`)
}
