package twoclaims

import (
	"errors"
	"fmt"
	"log/slog"
	"os"
	"sync"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/twoclaims/audio"
	"github.com/vixvet/vixvet/testdata/src/twoclaims/engine"
)

func replaced(r *service.Registry) {
	audio.Register(r)
	service.Replace(r, &audio.Mixer{})
	audio.Ensure(r)
	engine.Scene(r)
	engine.Scene(r)
}

func fallbacks(app *host.App) {
	service.Add(app.Services, slog.Default())
	service.Add(app.Services, frame.NewLoop())
}

func twoRegistries(a, b *service.Registry) {
	audio.Register(a)
	audio.Register(b)
}

func twoSessions() {
	for range 2 {
		_, _ = host.Play([]host.Contribution{Sound{}})
	}
}

func returnsEarly(r *service.Registry, done bool) error {
	if done {
		audio.Register(r)
		return nil
	}
	audio.Register(r)
	return nil
}

func fallsBack(r *service.Registry) {
	if err := engine.Install(r); err != nil {
		audio.Register(r)
	}
}

func fallsBackLate(r *service.Registry) error {
	if engine.Install(r) == nil {
		return nil
	}
	audio.Register(r)
	return nil
}

func retries(r *service.Registry) {
	for range 3 {
		if err := engine.Install(r); err == nil {
			break
		}
	}
}

func failsOver(r *service.Registry) error {
	if _, err := os.Stat("sound"); err != nil {
		audio.Register(r)
		return fmt.Errorf("using the default mixer: %w", err)
	}
	audio.Register(r)
	return nil
}

func firstOnly(r *service.Registry) {
	for i, seed := range []Seed{1, 2} {
		if i == 0 {
			service.AddValue(r, seed)
		}
	}
	for _, name := range os.Args {
		service.AddValue(r, name)
	}
}

func selected(r *service.Registry, a, b chan int) {
	select {
	case <-a:
		audio.Register(r)
	case <-b:
		audio.Register(r)
	}
}

func typeSwitch(r *service.Registry, v any) {
	switch v.(type) {
	case int:
		audio.Register(r)
	default:
		audio.Register(r)
	}
}

func shortCircuit(r *service.Registry) bool {
	return engine.Install(r) == nil || engine.Install(r) == nil
}

func once(r *service.Registry) {
	var once sync.Once
	done := false
	register := sync.OnceFunc(func() { service.AddValue(r, "name") })
	for range 2 {
		once.Do(func() { audio.Register(r) })
		register()
		if !done {
			done = true
			service.AddValue(r, Seed(1))
		}
	}
}

var installed = map[*service.Registry]bool{}

func install(r *service.Registry) {
	if installed[r] {
		return
	}
	installed[r] = true
	audio.Register(r)
}

func remembered(r *service.Registry) {
	install(r)
	install(r)
}

type guarded struct{ done bool }

func (g *guarded) install(r *service.Registry) error {
	if g.done {
		return errors.New("already installed")
	}
	g.done = true
	audio.Register(r)
	return nil
}

func (g *guarded) twice(r *service.Registry) {
	_ = g.install(r)
	_ = g.install(r)
}

func tryAdd[T any](r *service.Registry, s T) error {
	if _, taken := service.Get[T](r); taken {
		return errors.New("taken")
	}
	service.Add(r, s)
	return nil
}

func tried(r *service.Registry) {
	_ = tryAdd(r, &audio.Mixer{})
	_ = tryAdd(r, &audio.Mixer{})
}

func (g *Game) nextLevel(parent service.Provider) {
	audio.Register(g.services)
	g.services = service.Child(parent)
	audio.Register(g.services)
}

func cleared(r *service.Registry) {
	audio.Register(r)
	*r = service.Registry{}
	audio.Register(r)
}

func chosen(r *service.Registry, name string) {
	map[string]func(*service.Registry){"alsa": audio.Register, "oss": audio.Register}[name](r)
}

func nested(r *service.Registry, depth int) {
	audio.Register(r)
	if depth > 0 {
		nested(service.Child(r), depth-1)
	}
}

func callbacks(r *service.Registry, on func(success, failure func())) {
	on(func() { audio.Register(r) }, func() { audio.Register(r) })
}

func suppressed(r *service.Registry) {
	audio.Register(r)
	audio.Register(r) //lint:ignore VXS0907 the panic is the point
}
