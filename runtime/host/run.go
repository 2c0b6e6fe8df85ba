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
// spread over several frames, so that every fixed step runs.
func (a *App) Run(ctx context.Context, every time.Duration) error {
	if every <= 0 {
		return fmt.Errorf("App.Run: the interval must be positive, not %v", every)
	}
	if a.closed {
		return errors.New("App.Run: the app is closed")
	}
	running := func() bool { return ctx.Err() == nil && !a.closed }
	last := time.Now()
	ticker := time.NewTicker(every)
	defer ticker.Stop()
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
		last = now
	}
	return nil
}
