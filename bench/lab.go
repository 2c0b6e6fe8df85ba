package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strconv"

	"github.com/vixvet/vixvet/bench/game"
)

// A lab is a scratch folder of programs, games and caches, each made when first needed.
type lab struct {
	ctx  context.Context
	runs int
	dir  string
	repo string // the checkout that is measured

	games  map[game.Shape]*module
	serial int
}

func newLab(ctx context.Context, runs int, dir string) (*lab, error) {
	repo, err := filepath.Abs("..")
	if err != nil {
		return nil, err
	}
	if _, err := os.Stat(filepath.Join(repo, "bench", "go.mod")); err != nil {
		return nil, fmt.Errorf("run this in the bench folder: %w", err)
	}
	if dir == "" {
		dir, err = os.MkdirTemp("", "vixvet-bench-")
	} else if dir, err = filepath.Abs(dir); err == nil {
		err = os.Mkdir(dir, 0o777)
	}
	return &lab{ctx: ctx, runs: runs, dir: dir, repo: repo, games: make(map[game.Shape]*module)}, err
}

// next returns a number that it has not returned before.
func (l *lab) next() string {
	l.serial++
	return strconv.Itoa(l.serial)
}

// fresh returns a path that nothing has used.
func (l *lab) fresh(kind string) string { return filepath.Join(l.dir, kind+"-"+l.next()) }

// emptyCaches returns an environment in which every tool starts from nothing.
// Modules stay downloaded.
func (l *lab) emptyCaches() []string { return append(l.ownCaches(), "GOCACHE="+l.fresh("cache")) }

// ownCaches returns an environment in which the tools start from nothing, but the
// go command keeps its build cache.
func (l *lab) ownCaches() []string {
	return []string{"VIXVET_CACHE=" + l.fresh("cache"), "STATICCHECK_CACHE=" + l.fresh("cache")}
}

// program returns where the program of the given name is kept.
func (l *lab) program(name string) string {
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	return filepath.Join(l.dir, "bin", name)
}

// build builds a package as seen from dir, once, and returns the program.
func (l *lab) build(name, dir, pkg string) (string, error) {
	program := l.program(name)
	if _, err := os.Stat(program); err == nil {
		return program, nil
	}
	_, err := l.exec(dir, nil, "go", "build", "-o", program, pkg)
	return program, err
}

func (l *lab) vixvet() (string, error) { return l.build("vixvet", l.repo, "./cmd/vixvet") }

// peer builds a program of this module, or one that it pins.
func (l *lab) peer(pkg string) (string, error) {
	return l.build(filepath.Base(pkg), filepath.Join(l.repo, "bench"), pkg)
}
