package main

import (
	"fmt"
	"strings"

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
	s, err := medians(l.runs, m.withoutCaches(m.vixvet, "./..."), m.withoutCaches(multichecker, "./..."))
	if err != nil {
		return err
	}
	ours, stock := s[0], s[1]
	speed, memory := ratio(stock.wall, ours.wall), ratio(ours.memory, stock.memory)
	t.add("empty caches, against multichecker with our analyzers",
		fmt.Sprintf("%.1fx, in %.2f of the memory", speed, memory),
		against(duration, ours.wall, stock.wall)+"; "+against(size, ours.memory, stock.memory),
		"4x, in a third of the memory", yesNo(speed >= 4 && memory <= 1.0/3))
	return nil
}

func bodyEdited(l *lab, t *table) error {
	var ratios, times []string
	met := true
	for _, shape := range []game.Shape{standard, tenfold} {
		m, err := l.game(shape)
		if err != nil {
			return err
		}
		check := m.withCaches(l.ownCaches(), m.vixvet, "./...")
		if _, err := check(); err != nil {
			return err
		}
		s, err := medians(l.quickRuns(), check, after(m.editBody(m.leaf), check), after(m.editBody(game.Core), check))
		if err != nil {
			return err
		}
		leaf, core := ratio(s[1].wall, s[0].wall), ratio(s[2].wall, s[0].wall)
		ratios = append(ratios, fmt.Sprintf("%.2fx and %.2fx", leaf, core))
		times = append(times, duration(s[1].wall)+" and "+against(duration, s[2].wall, s[0].wall))
		met = met && max(leaf, core) <= 1.5
	}
	t.add("a function's body edited, in a leaf or in the core, against a run with nothing changed",
		strings.Join(ratios, " the time; at ten times the size, "), strings.Join(times, "; "), "at most 1.5x, at both sizes", yesNo(met))
	return nil
}

func functionAdded(l *lab, t *table) error {
	m, err := l.game(standard)
	if err != nil {
		return err
	}
	staticcheck, err := l.peer("honnef.co/go/tools/cmd/staticcheck")
	if err != nil {
		return err
	}
	env := l.ownCaches()
	trials := []trial{
		m.withCaches(env, m.vixvet, "./..."),
		m.withCaches(env, "go", "vet", "./..."),
		m.withCaches(env, staticcheck, "-fail=", "./..."),
	}
	if _, err := medians(1, trials...); err != nil {
		return err
	}
	// An edit of its own for each, or the first would compile for the second.
	for i, run := range trials {
		trials[i] = after(m.addFunction(m.leaf), run)
	}
	s, err := medians(l.runs, trials...)
	if err != nil {
		return err
	}
	peer, theirs := "go vet", s[1].wall
	if s[2].wall < theirs {
		peer, theirs = "staticcheck", s[2].wall
	}
	r := ratio(theirs, s[0].wall)
	t.add("a function added to a leaf, against the faster of go vet and staticcheck",
		fmt.Sprintf("%.1fx", r), against(duration, s[0].wall, theirs)+" for "+peer, "10x", yesNo(r >= 10))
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
	// Only vixvet's own cache is empty: with an empty build cache, wire would spend
	// most of its time waiting for cgo.
	trials := []trial{
		func() (sample, error) { return l.exec(m.dir, l.ownCaches(), m.vixvet, "gen", "./...") },
		m.withCaches(nil, wire, "gen", "./inject"),
	}
	if _, err := medians(2, trials...); err != nil { // wire's first run adds a package
		return err
	}
	s, err := medians(l.runs, trials...)
	if err != nil {
		return err
	}
	r := ratio(s[1].wall, s[0].wall)
	t.add("`vixvet gen`, empty cache, against wire", fmt.Sprintf("%.1fx", r), against(duration, s[0].wall, s[1].wall), "3x", yesNo(r >= 3))
	return nil
}

func factSizes(l *lab, t *table) error {
	factsize, err := l.peer("./factsize")
	if err != nil {
		return err
	}
	var total, largest, shares [2]int64
	for i, shape := range []game.Shape{standard, tenfold} {
		m, err := l.game(shape)
		if err != nil {
			return err
		}
		s, err := l.exec(m.dir, []string{"VIXVET_CACHE=off"}, factsize)
		if err != nil {
			return err
		}
		if _, err := fmt.Sscan(string(s.output), &total[i], &largest[i], &shares[i]); err != nil {
			return err
		}
	}
	r := ratio(total[1], total[0])
	t.add("go vet's facts, at ten times the size", fmt.Sprintf("%.1fx", r), against(size, total[1], total[0]), "at most 12x", yesNo(r <= 12))
	grows(growth, "go vet's facts, the largest package's", size, largest[0], largest[1])
	grows(growth, "pairs of a package and one that it links", count, shares[0], shares[1])
	return nil
}
