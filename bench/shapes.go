package main

import (
	"errors"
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

// profiles measures modules in turns, so that they can be compared.
func (l *lab) profiles(modules ...*module) ([]profile, error) {
	var cold, warm []trial
	for _, m := range modules {
		cold = append(cold, m.withoutCaches(m.vixvet, "./..."))
		warm = append(warm, m.withCaches(l.emptyCaches(), m.vixvet, "./..."))
	}
	editLeaves := func() (err error) {
		for _, m := range modules {
			err = errors.Join(err, m.addFunction(m.leaf)())
		}
		return err
	}
	empty, err := medians(l.slowRuns(), nil, cold...)
	if err != nil {
		return nil, err
	}
	if _, err := medians(1, nil, warm...); err != nil {
		return nil, err
	}
	unchanged, err := medians(l.runs, nil, warm...)
	if err != nil {
		return nil, err
	}
	edited, err := medians(l.runs, editLeaves, warm...)
	if err != nil {
		return nil, err
	}
	var profiles []profile
	for i, m := range modules {
		lines, err := m.lines()
		if err != nil {
			return nil, err
		}
		profiles = append(profiles, profile{lines: lines, cold: empty[i], unchanged: unchanged[i], edited: edited[i]})
	}
	return profiles, nil
}

func scaleCommand(l *lab, t *table) error {
	tenfold := game.Shape{Features: 10 * standard.Features, Systems: 10 * standard.Systems, Modules: 10 * standard.Modules, Helpers: standard.Helpers}
	factsize, err := l.peer("./factsize")
	if err != nil {
		return err
	}
	var (
		modules        []*module
		total, largest [2]int64
	)
	for i, shape := range []game.Shape{standard, tenfold} {
		m, err := l.game(shape)
		if err != nil {
			return err
		}
		modules = append(modules, m)
		s, err := l.exec(m.dir, []string{"VIXVET_CACHE=off"}, factsize)
		if err != nil {
			return err
		}
		if _, err := fmt.Sscan(string(s.output), &total[i], &largest[i]); err != nil {
			return err
		}
	}
	p, err := l.profiles(modules...)
	if err != nil {
		return err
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
	return m.report(t, what)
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
	m, err := l.adopt(dir, path, "cmd/stringer/stringer.go")
	if err != nil {
		return err
	}
	return m.report(t, fmt.Sprintf("%s %s with its tests, and one system", path, version))
}

func (m *module) report(t *table, what string) error {
	profiles, err := m.profiles(m)
	if err != nil {
		return err
	}
	p := profiles[0]
	t.add(fmt.Sprintf("%s; %d lines", what, p.lines), duration(p.cold.wall), size(p.cold.memory), duration(p.unchanged.wall), duration(p.edited.wall))
	return nil
}
