package main

import (
	"fmt"

	"github.com/vixvet/vixvet/bench/game"
)

func cold(l *lab, t *table) error {
	m, err := l.game(standard)
	if err != nil {
		return err
	}
	multichecker, err := l.peer("./multichecker")
	if err != nil {
		return err
	}
	s, err := medians(l.runs, nil, m.withoutCaches(m.vixvet, "./..."), m.withoutCaches(multichecker, "./..."))
	if err != nil {
		return err
	}
	vet, err := m.withoutCaches("go", "vet", "./...")()
	if err != nil {
		return err
	}
	ours, stock := s[0], s[1]
	t.faster("all caches empty", ours.wall, "go vet", vet.wall, 20)
	t.faster("all caches empty", ours.wall, "multichecker", stock.wall, 2)
	r := ratio(ours.memory, stock.memory)
	t.add("all caches empty, peak memory", size(ours.memory), "multichecker", size(stock.memory), fmt.Sprintf("%.2fx the memory", r), "at most 0.5x", yesNo(r <= 0.5))
	return nil
}

func warm(l *lab, t *table) error {
	m, err := l.game(standard)
	if err != nil {
		return err
	}
	staticcheck, err := l.peer("honnef.co/go/tools/cmd/staticcheck")
	if err != nil {
		return err
	}
	env := l.emptyCaches()
	trials := []trial{
		m.withCaches(env, m.vixvet, "./..."),
		m.withCaches(env, "go", "vet", "./..."),
		m.withCaches(env, staticcheck, "-fail=", "./..."),
	}
	if _, err := medians(1, nil, trials...); err != nil {
		return err
	}
	for _, row := range []struct {
		situation string
		edit      func() error
		rounds    int
		target    float64
	}{
		{"nothing changed", nil, l.runs, 2},
		{"a leaf package edited", m.addFunction(m.leaf), l.runs, 2},
		{"a function added to the core package", m.addFunction(game.Core), l.slowRuns(), 5},
	} {
		s, err := medians(row.rounds, row.edit, trials...)
		if err != nil {
			return err
		}
		peer, theirs := "go vet", s[1].wall
		if s[2].wall < theirs {
			peer, theirs = "staticcheck", s[2].wall
		}
		t.faster(row.situation, s[0].wall, peer, theirs, row.target)
	}
	return nil
}

func generate(l *lab, t *table) error {
	m, err := l.newGame(standard)
	if err != nil {
		return err
	}
	wire, err := l.peer("github.com/google/wire/cmd/wire")
	if err != nil {
		return err
	}
	if err := standard.WriteInjector(m.dir); err != nil {
		return err
	}
	// Only vixvet's own cache is ever empty: with an empty build cache, wire would
	// spend most of its time waiting for cgo.
	env := l.emptyCaches()
	trials := []trial{
		func() (sample, error) {
			return l.exec(m.dir, append(env, "VIXVET_CACHE="+l.fresh("cache")), m.vixvet, "gen", "./...")
		},
		m.withCaches(env, m.vixvet, "gen", "./..."),
		m.withCaches(env, wire, "gen", "./inject"),
	}
	if _, err := medians(2, nil, trials...); err != nil { // wire's first run adds a package
		return err
	}
	s, err := medians(l.runs, nil, trials...)
	if err != nil {
		return err
	}
	t.faster("`vixvet gen`, empty cache", s[0].wall, "wire", s[2].wall, 2)
	t.faster("`vixvet gen`, warm", s[1].wall, "wire", s[2].wall, 10)
	return nil
}
