package host

import (
	"fmt"
	"log/slog"
	"reflect"
	"strings"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/internal/typeof"
)

// People filter their logs by these numbers, so they never change.
const (
	eventDeclared  = 13031
	eventMissing   = 13032
	eventDuplicate = 13033
	eventRefused   = 13034
)

func (a *App) log() *slog.Logger {
	if a.Log == nil {
		return slog.Default()
	}
	return a.Log
}

func (a *App) logDeclared(running []frame.System) {
	names := make([]string, len(running))
	for i, s := range running {
		names[i] = typeof.Value(s).Name()
	}
	message := fmt.Sprintf("Declared systems: %d added", len(names))
	if len(names) > 0 {
		message += " — " + strings.Join(names, ", ")
	}
	a.log().Info(message, "event", eventDeclared)
}

func (a *App) logDuplicate(system reflect.Type) {
	a.log().Warn(fmt.Sprintf("%v is in the frame twice, so it runs twice: the host adds every declared system; remove the other addition, or the marker", system),
		"event", eventDuplicate)
}
