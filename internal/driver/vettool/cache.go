package vettool

import (
	"encoding/json"
	"os"
	"path/filepath"
	"sync"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/analysis/unitchecker"
)

// guardCache keeps a package that has findings out of Go 1.26's vet cache. It
// returns the configuration file and the analyzers to use instead of those given.
//
// That cache has one key for a package that is vetted and for the same package
// read as a dependency, when its findings are withheld. So "go vet ./app" makes
// a later "go vet ./..." miss the findings in what app imports; in the other
// order it prints findings that were not asked for.
//
// The go command caches a package by copying its facts file, and goes on without
// if the copy fails. A package with findings therefore writes that file one
// level down, leaving a directory in its place:
//
//	$WORK/b001/vet.out           no findings: cached
//	$WORK/b001/vet.out/vet.out   findings: not cached
//
// The keys of its importers then lack the hash of its facts, so they do the same.
func guardCache(configFile string, cfg unitchecker.Config, all []*analysis.Analyzer) (string, []*analysis.Analyzer, error) {
	// Go 1.27, which mended the key, is the first to describe the module.
	if cfg.Module != nil || cfg.VetxOutput == "" {
		return configFile, all, nil
	}

	// The facts are written last, by a driver that then exits. Their path is made
	// relative so that a finding can still redirect them; all others are absolute.
	facts := cfg.VetxOutput
	cfg.VetxOutput = filepath.Base(facts)
	if err := os.Chdir(filepath.Dir(facts)); err != nil {
		return "", nil, err
	}
	uncache := sync.OnceValue(func() error {
		if err := os.Mkdir(facts, 0o777); err != nil {
			return err
		}
		return os.Chdir(facts)
	})

	for path, file := range cfg.PackageVetx {
		if info, err := os.Stat(file); err == nil && info.IsDir() {
			cfg.PackageVetx[path] = filepath.Join(file, filepath.Base(file))
			if err := uncache(); err != nil {
				return "", nil, err
			}
		}
	}

	data, err := json.Marshal(cfg)
	if err != nil {
		return "", nil, err
	}
	configFile = facts + ".cfg"
	all = mapped(all, func(a *analysis.Analyzer) *analysis.Analyzer { return onFinding(a, uncache) })
	return configFile, all, os.WriteFile(configFile, data, 0o666)
}

// onFinding returns a copy of a that calls f after a pass that reported anything.
func onFinding(a *analysis.Analyzer, f func() error) *analysis.Analyzer {
	watched := *a
	watched.Run = func(pass *analysis.Pass) (any, error) {
		found := false
		inner := *pass
		inner.Report = func(d analysis.Diagnostic) {
			found = true
			pass.Report(d)
		}
		result, err := a.Run(&inner)
		if found && err == nil {
			err = f()
		}
		return result, err
	}
	return &watched
}
