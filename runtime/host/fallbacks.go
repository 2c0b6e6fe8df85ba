package host

import (
	"log/slog"
	"reflect"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
)

var (
	loopKey = reflect.TypeFor[*frame.Loop]()
	logKey  = reflect.TypeFor[*slog.Logger]()
)

// fallbacks provides an app's loop and log. It reads the fields each time,
// since set-up may replace them.
type fallbacks struct{ app *App }

func (f fallbacks) Lookup(key reflect.Type) (any, bool) {
	switch key {
	case loopKey:
		return f.app.Loop, f.app.Loop != nil
	case logKey:
		return f.app.log(), true
	}
	return nil, false
}

func (fallbacks) Keys() []reflect.Type { return []reflect.Type{loopKey, logKey} }

// provider returns the services to build systems from. It has the fallbacks
// even if set-up swapped Services for a registry that lacks them.
func (a *App) provider() service.Provider {
	_, hasLoop := a.Services.Lookup(loopKey)
	_, hasLog := a.Services.Lookup(logKey)
	if hasLoop && hasLog {
		return a.Services
	}
	p := service.Child(a.Services)
	if !hasLoop {
		service.Add(p, a.Loop)
	}
	if !hasLog {
		service.Add(p, a.log())
	}
	return p
}
