package main

import (
	"errors"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

const golangciDir = "tools/golangci-lint"

// inside compares a driver that has vixvet's analyzers with the same driver built
// from a stand-in for this repository, whose one analyzer is empty. In each run
// the driver analyzes everything afresh, but finds it compiled already.
func inside(l *lab, t *table, driver string, build func(name, repo string) (string, error), run func(m *module, program string) (sample, error)) error {
	m, err := l.game(standard)
	if err != nil {
		return err
	}
	empty, err := l.standIn()
	if err != nil {
		return err
	}
	var trials []trial
	for _, repo := range []string{l.repo, empty} {
		program, err := build("driver-"+l.next(), repo)
		if err != nil {
			return err
		}
		trials = append(trials, func() (sample, error) { return run(m, program) })
	}
	if _, err := trials[0](); err != nil {
		return err
	}
	s, err := medians(l.slowRuns(), nil, trials...)
	if err != nil {
		return err
	}
	t.within("the analyzers inside "+driver, s[0].wall, "an empty analyzer", s[1].wall, 1.1)
	return nil
}

// standIn returns a module with this repository's path and requirements.
func (l *lab) standIn() (string, error) {
	dir := l.fresh("empty")
	return dir, errors.Join(
		os.CopyFS(dir, os.DirFS(filepath.Join(l.repo, "bench", "testdata", "empty"))),
		os.CopyFS(filepath.Join(dir, golangciDir), os.DirFS(filepath.Join(l.repo, golangciDir))),
		copyFiles(dir, l.repo, "go.mod", "go.sum"),
	)
}

func insideVet(l *lab, t *table) error {
	build := func(name, repo string) (string, error) { return l.build(name, repo, "./cmd/vixvet") }
	return inside(l, t, "go vet", build, func(m *module, program string) (sample, error) {
		// The tool's flags are in go vet's cache key; -c is how much context to print.
		return l.exec(m.dir, nil, "go", "vet", "-vettool="+program, "-c="+strconv.Itoa(int(rand.Int32())), "./...")
	})
}

func insideGolangci(l *lab, t *table) error {
	const config = `{"version": "2", "linters": {"default": "none", "enable": ["vixvet"], "settings": {"custom": {"vixvet": {"type": "module"}}}}}`
	build := func(name, repo string) (string, error) { return l.build(name, filepath.Join(repo, golangciDir), ".") }
	return inside(l, t, "golangci-lint", build, func(m *module, program string) (sample, error) {
		if err := os.WriteFile(filepath.Join(m.dir, ".golangci.json"), []byte(config), 0o666); err != nil {
			return sample{}, err
		}
		return l.exec(m.dir, []string{"GOLANGCI_LINT_CACHE=" + l.fresh("cache")}, program, "run", "--allow-parallel-runners", "./...")
	})
}

func insideGopls(l *lab, t *table) error {
	build := func(name, repo string) (string, error) {
		vixvet, err := l.vixvet()
		if err != nil {
			return "", err
		}
		_, err = l.exec(repo, nil, vixvet, "install", "gopls", "-o", l.program(name))
		return l.program(name), err
	}
	return inside(l, t, "gopls", build, func(m *module, program string) (sample, error) {
		return l.exec(m.dir, []string{"GOPLSCACHE=" + l.fresh("cache")}, program, "check", "main.go")
	})
}
