package host

import (
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/vixvet/vixvet/runtime/frame"
)

// Run is the main loop of a headless server: it runs a frame at each interval
// of every. It returns nil once ctx is done or a system has called [App.Close],
// and otherwise the first frame's error. It does not close the app.
//
// Run loses no game time. Each frame is given the time that has really passed,
// and more than [frame.MaxCatchUp], after a stall or from a long interval, is
// spread over several frames, so that every fixed step runs. If frames
// take longer than the interval, or the process stalls, Run logs a warning.
func (a *App) Run(ctx context.Context, every time.Duration) error {
	if every <= 0 {
		return fmt.Errorf("App.Run: the interval must be positive, not %v", every)
	}
	if a.closing.asked {
		return errors.New("App.Run: the app is closed")
	}
	running := func() bool { return ctx.Err() == nil && !a.closing.asked }
	last := time.Now()
	ticker := time.NewTicker(every)
	defer ticker.Stop()
	lag := lag{every: every}
	for running() {
		select {
		case <-ctx.Done():
		case <-ticker.C:
		}
		now := time.Now()
		for owed := now.Sub(last); owed > 0 && running(); owed -= frame.MaxCatchUp {
			if err := a.Loop.Frame(min(owed, frame.MaxCatchUp)); err != nil {
				return err
			}
		}
		if behind, warn := lag.note(last, now, time.Now()); warn {
			a.log().Warn(fmt.Sprintf("The game has fallen %v behind its interval of %v; go tool trace shows which system is slow",
				behind.Round(time.Millisecond), every), "event", eventBehind)
		}
		last = now
	}
	return nil
}

const (
	leastLag     = 10 * time.Millisecond // a garbage collection or the scheduler may cost less
	warningPause = 10 * time.Second
)

// lag decides when Run has fallen behind.
type lag struct {
	every   time.Duration
	overrun time.Duration // how much longer frames took than their intervals, less the time that they then spared
	warned  time.Time
}

// note takes the start of the previous turn of Run's loop, and the start and the
// end of this one. A late start counts only if it is a stall, since timers are
// coarse on some systems.
func (l *lag) note(last, start, end time.Time) (behind time.Duration, warn bool) {
	l.overrun = max(0, l.overrun+end.Sub(start)-l.every)
	late := start.Sub(last) - l.every
	if l.overrun < max(l.every, leastLag) && late < frame.MaxCatchUp {
		return 0, false
	}
	behind, l.overrun = max(l.overrun, late), 0
	if !l.warned.IsZero() && end.Sub(l.warned) < warningPause {
		return 0, false
	}
	l.warned = end
	return behind, true
}
