package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/vixvet/vixvet/bench/game"
)

// A profile is what the command takes on one module.
type profile struct {
	lines                   int64
	cold, unchanged, edited sample
}

func (m *module) profile(leaf string) (p profile, err error) {
	if p.lines, err = m.lines(); err != nil {
		return p, err
	}
	cold, err := medians(m.slowRuns(), nil, m.withoutCaches(m.vixvet, "./..."))
	if err != nil {
		return p, err
	}
	check := m.withCaches(m.emptyCaches(), m.vixvet, "./...")
	if _, err := check(); err != nil {
		return p, err
	}
	unchanged, err := medians(m.runs, nil, check)
	if err != nil {
		return p, err
	}
	edited, err := medians(m.runs, m.addFunction(leaf), check)
	if err != nil {
		return p, err
	}
	p.cold, p.unchanged, p.edited = cold[0], unchanged[0], edited[0]
	return p, nil
}

func scaleCommand(l *lab, t *table) error {
	tenfold := game.Shape{Features: 10 * standard.Features, Systems: 10 * standard.Systems, Modules: 10 * standard.Modules, Helpers: standard.Helpers}
	factsize, err := l.peer("./factsize")
	if err != nil {
		return err
	}
	var (
		p              [2]profile
		total, largest [2]int64
	)
	for i, shape := range []game.Shape{standard, tenfold} {
		m, err := l.game(shape)
		if err != nil {
			return err
		}
		if p[i], err = m.profile(shape.Leaf()); err != nil {
			return err
		}
		s, err := l.exec(m.dir, []string{"VIXVET_CACHE=off"}, factsize)
		if err != nil {
			return err
		}
		if _, err := fmt.Sscan(string(s.output), &total[i], &largest[i]); err != nil {
			return err
		}
	}
	grows(t, "lines of Go", func(n int64) string { return strconv.FormatInt(n, 10) }, p[0].lines, p[1].lines)
	grows(t, "`vixvet`, all caches empty", duration, p[0].cold.wall, p[1].cold.wall)
	grows(t, "`vixvet`, all caches empty, peak memory", size, p[0].cold.memory, p[1].cold.memory)
	grows(t, "`vixvet`, nothing changed", duration, p[0].unchanged.wall, p[1].unchanged.wall)
	grows(t, "`vixvet`, a leaf edited", duration, p[0].edited.wall, p[1].edited.wall)
	grows(t, "go vet's facts, in all", size, total[0], total[1])
	grows(t, "go vet's facts, the largest package's", size, largest[0], largest[1])
	return nil
}

func smallGame(l *lab, t *table) error {
	return generated(l, t, "a game of five files", game.Shape{Features: 1, Systems: 1, Helpers: 2})
}

func deepChain(l *lab, t *table) error {
	return generated(l, t, "a chain of 1,000 imports", game.Shape{Features: 1000, Systems: 1000, Modules: 100, Helpers: 2, Chain: true})
}

func generated(l *lab, t *table, what string, shape game.Shape) error {
	m, err := l.game(shape)
	if err != nil {
		return err
	}
	return m.report(t, what, shape.Leaf())
}

// realModule measures a copy of the x/tools that vixvet itself requires, with one system added.
func realModule(l *lab, t *table) error {
	const path = "golang.org/x/tools"
	s, err := l.exec(l.repo, nil, "go", "list", "-m", "-f={{.Version}} {{.Dir}}", path)
	if err != nil {
		return err
	}
	version, source, _ := strings.Cut(strings.TrimSpace(string(s.output)), " ")
	dir := l.fresh("real")
	if err := os.CopyFS(dir, os.DirFS(source)); err != nil {
		return err
	}
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("testdata", "onesystem"))); err != nil {
		return err
	}
	m, err := l.adopt(dir, path)
	if err != nil {
		return err
	}
	return m.report(t, fmt.Sprintf("%s %s with its tests, and one system", path, version), "cmd/stringer/stringer.go")
}

func (m *module) report(t *table, what, leaf string) error {
	p, err := m.profile(leaf)
	if err != nil {
		return err
	}
	t.add(fmt.Sprintf("%s; %d lines", what, p.lines), duration(p.cold.wall), size(p.cold.memory), duration(p.unchanged.wall), duration(p.edited.wall))
	return nil
}
