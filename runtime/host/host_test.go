package host_test

import (
	"errors"
	"fmt"
	"io"
	"log/slog"
	"reflect"
	"regexp"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

// setUp is both a game and a contribution.
type setUp func(*host.App) error

func (f setUp) OnInitialise(app *host.App) error { return f(app) }
func (f setUp) Contribute(app *host.App) error   { return f(app) }

type idle struct{}

func (idle) Update(frame.Tick) error { return nil }

// Witness is declared, and keeps the host's fallbacks.
type Witness struct {
	idle
	loop *frame.Loop
	log  *slog.Logger
}

// These stand in for generated code.
func init() {
	frame.Declare(func(p service.Provider) (*Witness, error) {
		return &Witness{loop: service.Must[*frame.Loop](p), log: service.Must[*slog.Logger](p)}, nil
	}, reflect.TypeFor[*frame.Loop](), reflect.TypeFor[*slog.Logger]())
	frame.Declare(func(p service.Provider) (*Restock, error) {
		return NewRestock(service.Must[*Warehouse](p)), nil
	}, reflect.TypeFor[*Warehouse]())
}

// logTo returns an option that logs to w without time stamps.
func logTo(w io.Writer) host.Option {
	return host.Logger(slog.New(slog.NewTextHandler(w, &slog.HandlerOptions{
		ReplaceAttr: func(_ []string, a slog.Attr) slog.Attr {
			if a.Key == slog.TimeKey {
				return slog.Attr{}
			}
			return a
		},
	})))
}

func start(t testing.TB, game host.Game, options ...host.Option) (*host.App, *strings.Builder) {
	t.Helper()
	log := new(strings.Builder)
	app, err := host.Start(game, append(options, logTo(log))...)
	if err != nil {
		t.Fatal(err)
	}
	return app, log
}

func match(t *testing.T, got any, pattern string) {
	t.Helper()
	if !regexp.MustCompile(pattern).MatchString(fmt.Sprint(got)) {
		t.Errorf("got:\n%v\nwant a match for:\n%s", got, pattern)
	}
}

func TestStartAndPlayBootAlike(t *testing.T) {
	started, startLog := start(t, Shop{})
	var playLog strings.Builder
	played, err := host.Play([]host.Contribution{setUp(Shop{}.OnInitialise)}, logTo(&playLog))
	if err != nil {
		t.Fatal(err)
	}
	match(t, startLog, `^level=INFO msg="Declared systems: 2 added — Restock, Witness" event=13031\n$`)
	if playLog.String() != startLog.String() || played.Loop.String() != started.Loop.String() {
		t.Errorf("Play logged %s and runs %s", &playLog, played.Loop)
	}
}

func TestOnly(t *testing.T) {
	except := func(name string) host.Option {
		return host.Only(func(d frame.Declaration) bool { return d.Type().Name() != name })
	}
	_, log := start(t, setUp(func(*host.App) error { return nil }), except("Restock"), nil, except("Witness"))
	match(t, log, `^level=INFO msg="Declared systems: 0 added" event=13031\n$`)
}

func TestFallbacks(t *testing.T) {
	loop, log := frame.NewLoop(), slog.New(slog.DiscardHandler)
	for name, prepare := range map[string]func(*host.App){
		"overridden": func(app *host.App) {
			service.Add(app.Services, loop)
			service.Add(app.Services, log)
		},
		"fields replaced": func(app *host.App) { app.Loop, app.Log = loop, log },
		"registry replaced": func(app *host.App) {
			app.Services, app.Loop, app.Log = new(service.Registry), loop, log
		},
	} {
		app, _ := start(t, setUp(func(app *host.App) error {
			if service.Must[*frame.Loop](app.Services) != app.Loop || service.Must[*slog.Logger](app.Services) != app.Log {
				t.Error("the fallbacks are not there from the start")
			}
			prepare(app)
			return nil
		}))
		if w := app.Activation().Running[0].(*Witness); w.loop != loop || w.log != log {
			t.Errorf("%s: the system got %+v", name, w)
		}
	}
}

type (
	closer struct {
		idle
		closed *bool
	}
	knot struct {
		idle
		_ frame.After[Witness]
		_ frame.Before[Witness]
	}
)

func (c closer) Close() error { *c.closed = true; return nil }

func TestFailedStartClosesWhatItBuilt(t *testing.T) {
	const here = `.*host_test\.go:\d+`
	for want, fail := range map[string]setUp{
		`^host_test.setUp.OnInitialise: EOF$`: func(*host.App) error { return io.EOF },
		`Warehouse is registered twice, at .*example_test\.go:\d+ and at ` + here: func(app *host.App) error {
			err := Shop{}.OnInitialise(app)
			service.Add(app.Services, &Warehouse{})
			return err
		},
		`Layout is registered twice, at ` + here + ` and at ` + here: func(app *host.App) error {
			app.Compose(composition(t))
			app.Compose(composition(t))
			return nil
		},
		`Compose at ` + here + `: the composition is nil`: func(app *host.App) error { app.Compose(nil); return nil },
		`panic at ` + here + `: .*out of range`:           func(app *host.App) error { return app.Refused()[0] },
		`App.Services or App.Loop nil`:                    func(app *host.App) error { app.Services = nil; return nil },
		`knot -> host_test.Witness -> host_test.knot`:     func(app *host.App) error { app.Loop.Add(knot{}); return nil },
	} {
		closed := false
		app, err := host.Start(setUp(func(app *host.App) error {
			app.Loop.Add(closer{closed: &closed})
			return fail(app)
		}), logTo(io.Discard))
		match(t, err, want)
		if app != nil || !closed {
			t.Errorf("%s: app = %v, closed = %v", want, app, closed)
		}
	}

	_, err := host.Start(nil)
	match(t, err, "the game is nil")
	_, err = host.Start(Shop{}, logTo(io.Discard), host.LoopOptions(frame.FixedStep(-1)))
	match(t, err, "must be positive")
}

func TestPlayRefusesOnlyTheFailedContributions(t *testing.T) {
	var log strings.Builder
	app, err := host.Play([]host.Contribution{
		setUp(func(*host.App) error { return io.EOF }),
		setUp(func(*host.App) error { panic("bug") }),
		nil,
		setUp(Shop{}.OnInitialise),
	}, logTo(&log))
	if err != nil {
		t.Fatal(err)
	}
	match(t, app.Refused(), `^\[host_test.setUp.Contribute: EOF host_test.setUp.Contribute: panic at .*: bug contribution 3 of 4 is nil\]$`)
	match(t, &log, `^(level=WARN .* event=13034.*\n){3}level=INFO .*2 added`)
	if !errors.Is(app.Refused()[0], io.EOF) {
		t.Error("a refusal hides its cause")
	}
}

func TestDuplicatesAreLogged(t *testing.T) {
	app, log := start(t, setUp(func(app *host.App) error {
		app.Loop.Add(&Restock{}, idle{}, idle{})
		return Shop{}.OnInitialise(app)
	}))
	app.Loop.Add(&Witness{})
	match(t, log, `^.*event=13031\nlevel=WARN msg="host_test.Restock is in the frame twice.* event=13033\n.*Witness is in the frame twice.*\n$`)
}

type (
	trade  struct{}
	haggle struct{ idle }
)

func (trade) Name() string { return "Trade" }

func (trade) Configure(b *gameplay.Builder) {
	b.System(frame.Update, frame.Make(func(p service.Provider) (haggle, error) {
		service.Must[*gameplay.Layout](p)
		service.Must[*Warehouse](p)
		return haggle{}, nil
	}))
}

func composition(t *testing.T) *gameplay.Composition {
	t.Helper()
	c, err := gameplay.NewConfig().Use(trade{}).Build()
	if err != nil {
		t.Fatal(err)
	}
	return c
}

func TestCompose(t *testing.T) {
	app, log := start(t, setUp(func(app *host.App) error {
		app.Compose(composition(t))
		app.Loop.Add(idle{})
		return Shop{}.OnInitialise(app)
	}))
	match(t, app.Loop, `^Update\n.*idle\n.*haggle\n.*Restock\n.*Witness\n$`)
	match(t, log, `^level=INFO msg="Module systems: 1 added — haggle" event=13036\n.*2 added — Restock, Witness.*\n$`)
	match(t, len(app.Activation().Running), `^3$`)

	app, log = start(t, setUp(func(app *host.App) error { app.Compose(composition(t)); return nil }))
	match(t, app.Activation().Missing, `^\[host_test.haggle .*host_test.Restock`)
	match(t, strings.Count(log.String(), "event=13032"), `^2$`)

	app, _ = start(t, Shop{})
	app.Compose(composition(t))
	match(t, app.Loop, `haggle\n$`)
}
