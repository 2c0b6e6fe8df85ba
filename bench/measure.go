package main

import (
	"bytes"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// A sample is what one run of a program took and said.
type sample struct {
	wall   time.Duration
	memory int64 // the peak resident size of its largest process, in bytes
	output []byte
}

// exec runs a program, which must succeed.
func (l *lab) exec(dir string, env []string, argv ...string) (sample, error) {
	var stdout, stderr bytes.Buffer
	cmd := exec.CommandContext(l.ctx, argv[0], argv[1:]...)
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, &stdout, &stderr
	cmd.Env = slices.Concat(cmd.Environ(), []string{"GOWORK=off"}, env)
	start := time.Now()
	err := cmd.Run()
	s := sample{wall: time.Since(start), output: stdout.Bytes()}
	if cmd.ProcessState != nil {
		s.memory = peakMemory(cmd.ProcessState)
	}
	if err != nil {
		err = fmt.Errorf("%s: %w\n%.2000s%.2000s", strings.Join(argv, " "), err, &stdout, &stderr)
	}
	return s, err
}

// A trial runs one program once.
type trial func() (sample, error)

// withCaches returns a trial of argv whose caches, those of env, last from run to run.
func (m *module) withCaches(env []string, argv ...string) trial {
	return func() (sample, error) { return m.exec(m.dir, slices.Concat(env, m.env), argv...) }
}

// withoutCaches returns a trial of argv that starts from empty caches each time.
func (m *module) withoutCaches(argv ...string) trial {
	return func() (sample, error) { return m.withCaches(m.emptyCaches(), argv...)() }
}

// after returns a trial that makes an edit, which is not timed, and then runs.
func after(edit func() error, run trial) trial {
	return func() (sample, error) {
		if err := edit(); err != nil {
			return sample{}, err
		}
		return run()
	}
}

// mayFind returns a trial of vixvet that does not fail by having findings.
func mayFind(run trial) trial {
	return func() (sample, error) {
		s, err := run()
		if exit, ok := errors.AsType[*exec.ExitError](err); ok && exit.ExitCode() == 1 {
			err = nil
		}
		return s, err
	}
}

// medians returns each trial's median time and memory over some rounds. The
// trials take turns, so that a drift in the machine's speed falls on all alike.
func medians(rounds int, trials ...trial) ([]sample, error) {
	walls, memories := make([][]time.Duration, len(trials)), make([][]int64, len(trials))
	for range rounds {
		for i, t := range trials {
			s, err := t()
			if err != nil {
				return nil, err
			}
			walls[i], memories[i] = append(walls[i], s.wall), append(memories[i], s.memory)
		}
	}
	results := make([]sample, len(trials))
	for i := range results {
		results[i] = sample{wall: median(walls[i]), memory: median(memories[i])}
	}
	return results, nil
}

func median[T ~int64](values []T) T {
	slices.Sort(values)
	return values[len(values)/2]
}

// quickRuns is how often to run what takes milliseconds.
func (l *lab) quickRuns() int { return 2*l.runs - 1 }

// slowRuns is how often to run what takes many seconds.
func (l *lab) slowRuns() int { return min(l.runs, 3) }
