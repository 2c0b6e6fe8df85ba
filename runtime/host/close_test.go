package host_test

import (
	"errors"
	"io"
	"testing"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
)

// A closingSystem calls itself when it is closed.
type closingSystem func() error

func (closingSystem) Update(frame.Tick) error { return nil }
func (f closingSystem) Close() error          { return f() }

type notes []string

func (n *notes) of(name string) func() error {
	return func() error { *n = append(*n, name); return nil }
}

func TestOnClose(t *testing.T) {
	for name, end := range map[string]func(*host.App) error{
		"Close": (*host.App).Close,
		"in a frame": func(app *host.App) error {
			app.Loop.Add(frame.Func("quit", frame.Input, func(frame.Tick) error { return errors.Join(app.Close(), app.Close()) }))
			return app.Loop.Frame(0)
		},
		"a failed boot": nil,
	} {
		t.Run(name, func(t *testing.T) {
			var n notes
			app, err := host.Start(setUp(func(app *host.App) error {
				app.OnClose(n.of("oldest"))
				app.OnClose(func() error { return io.EOF })
				app.OnClose(func() error { panic("bug") })
				app.OnClose(func() error { app.OnClose(n.of("nested")); return app.Close() })
				app.OnClose(n.of("newest"))
				app.Loop.Add(closingSystem(n.of("system")), closingSystem(app.Close))
				if end == nil {
					return io.ErrNoProgress
				}
				return nil
			}), logTo(io.Discard))
			if end != nil {
				err = end(app)
				match(t, app.Close(), `^<nil>$`)
			}
			match(t, n, `^\[system newest nested oldest\]$`)
			match(t, err, `OnClose at .*close_test.go:\d+: panic at .*: bug\n.*OnClose at .*: EOF`)
			if !errors.Is(err, io.EOF) {
				t.Error("the error hides its cause")
			}
		})
	}
}

func TestOnCloseAfterClose(t *testing.T) {
	app, log := start(t, Shop{})
	match(t, app.Close(), `^<nil>$`)
	app.OnClose(func() error { return io.EOF })
	match(t, log, `WARN msg="After Close, .*close_test.go:\d+: EOF" event=13037\n$`)
	match(t, app.Close(), `^<nil>$`)
}

func TestOnCloseOfNil(t *testing.T) {
	_, err := host.Start(setUp(func(app *host.App) error { app.OnClose(nil); return nil }))
	match(t, err, `App.OnClose at .*close_test.go:\d+: the function is nil`)
}
