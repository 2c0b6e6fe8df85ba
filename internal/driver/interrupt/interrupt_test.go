//go:build unix

package interrupt

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"sync/atomic"
	"syscall"
	"testing"
	"time"
)

// TestMain plays a run that gets a signal, if it is started as one. The run
// holds for longer than the grace, and then spins.
func TestMain(m *testing.M) {
	signal, err := strconv.Atoi(os.Getenv("INTERRUPT_WITH"))
	if err != nil {
		os.Exit(m.Run())
	}
	fmt.Print(Run(func(ctx context.Context) error {
		release := Hold()
		if err := syscall.Kill(os.Getpid(), syscall.Signal(signal)); err != nil {
			return err
		}
		_, err := Await(ctx, spin)
		time.Sleep(2 * grace)
		fmt.Print(err, ", put back, ")
		release()
		_, err = spin()
		return err
	}))
}

var turns atomic.Int64

func spin() (int, error) {
	for {
		turns.Add(1)
	}
}

func TestSignalEndsARunThatSpins(t *testing.T) {
	for _, signal := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM} {
		ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
		defer cancel()
		run := exec.CommandContext(ctx, os.Args[0])
		run.Env = append(run.Environ(), fmt.Sprintf("INTERRUPT_WITH=%d", signal))
		const want = "interrupted, put back, interrupted"
		if out, err := run.Output(); err != nil || string(out) != want {
			t.Errorf("at %v the run printed %q (%v), want %q", signal, out, err, want)
		}
	}
}
