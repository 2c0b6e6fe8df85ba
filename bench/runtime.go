package main

import (
	"encoding/json"
	"strconv"
	"testing"
	"time"

	"github.com/vixvet/vixvet/bench/game"
)

// The runtime sees no packages, so these games have few, which compile sooner.
var (
	running   = game.Shape{Features: 20, Systems: standard.Systems, Modules: standard.Modules}
	running10 = game.Shape{Features: 200, Systems: 10 * standard.Systems, Modules: 10 * standard.Modules}
)

// An operation is the median cost of one turn of a Go benchmark.
type operation struct {
	time          time.Duration
	bytes, allocs int64
}

// operations runs the named benchmarks of the program that [game.Shape.WriteMeasure] writes.
func (l *lab) operations(shape game.Shape, names ...string) (map[string]operation, error) {
	m, err := l.game(shape)
	if err != nil {
		return nil, err
	}
	if err := shape.WriteMeasure(m.dir); err != nil {
		return nil, err
	}
	program, err := l.build("measure-"+l.next(), m.dir, "./measure")
	if err != nil {
		return nil, err
	}
	ops := make(map[string]operation)
	times := make(map[string][]time.Duration)
	for range l.slowRuns() {
		s, err := l.exec(m.dir, nil, append([]string{program}, names...)...)
		if err != nil {
			return nil, err
		}
		var results map[string]testing.BenchmarkResult
		if err := json.Unmarshal(s.output, &results); err != nil {
			return nil, err
		}
		for name, r := range results {
			times[name] = append(times[name], time.Duration(r.NsPerOp()))
			ops[name] = operation{time: median(times[name]), bytes: r.AllocedBytesPerOp(), allocs: r.AllocsPerOp()}
		}
	}
	return ops, nil
}

func boot(l *lab, t *table) error {
	ops, err := l.operations(running, "start", "fx", "frame", "slice")
	if err != nil {
		return err
	}
	t.faster("`host.Start`, 1,000 systems", ops["start"].time, "`fx.New`", ops["fx"].time, 10)
	t.within("one frame, 1,000 systems", ops["frame"].time, "a loop over a slice", ops["slice"].time, 1.25)
	allocs := ops["frame"].allocs
	t.add("one frame, allocations", strconv.FormatInt(allocs, 10), "", "", "", "0", yesNo(allocs == 0))
	return nil
}

func scaleRuntime(l *lab, t *table) error {
	small, err := l.operations(running, "start", "build")
	if err != nil {
		return err
	}
	large, err := l.operations(running10, "start", "build")
	if err != nil {
		return err
	}
	for _, row := range []struct{ name, what string }{{"start", "`host.Start`, with ordering"}, {"build", "`Build`"}} {
		grows(t, row.what, duration, small[row.name].time, large[row.name].time)
		grows(t, row.what+", memory allocated", size, small[row.name].bytes, large[row.name].bytes)
	}
	return nil
}
