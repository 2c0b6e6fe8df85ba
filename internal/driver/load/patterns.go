package load

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// What a pattern matches is always for the go command to say. findMode asks it
// without the cost of following imports.
const findMode = packages.NeedName | packages.NeedFiles | packages.NeedModule

// checkMatches reports the first pattern that matches nothing. For a wildcard,
// the go command takes that for no error.
func (l *lister) checkMatches(patterns []string, roots []*packages.Package) error {
	for _, pattern := range patterns {
		matches := roots
		if len(patterns) > 1 && len(roots) > 0 && strings.Contains(pattern, "...") {
			var err error
			if matches, err = l.load(findMode, pattern); err != nil {
				return err
			}
		}
		if len(matches) == 0 {
			return fmt.Errorf("%s matches no packages in %s", pattern, l.dir)
		}
	}
	return nil
}

// coverage returns [listing.Whole] and [listing.Excluded].
func (l *lister) coverage(patterns []string, roots []*packages.Package) (whole, excluded []string, err error) {
	modules := make(map[string]bool)
	unmatched := make(map[string]bool)
	for _, dir := range l.src.trees {
		if len(l.src.folders[dir]) > 0 {
			unmatched[dir] = true
		}
	}
	for _, p := range roots {
		delete(unmatched, p.Dir)
		if p.Module != nil && p.Module.Main {
			modules[p.Module.Path] = true
		}
	}
	if len(unmatched) > 0 {
		all, err := l.load(findMode, "work")
		if err != nil {
			return nil, nil, err
		}
		for _, p := range all {
			if unmatched[p.Dir] && p.Module != nil {
				delete(modules, p.Module.Path)
				delete(unmatched, p.Dir)
			}
		}
	}
	if len(unmatched) > 0 {
		excluded, err = l.wouldMatch(patterns, unmatched)
	}
	return slices.Sorted(maps.Keys(modules)), excluded, err
}

// wouldMatch returns those of dirs that patterns match once each has a file to compile.
func (l lister) wouldMatch(patterns []string, dirs map[string]bool) ([]string, error) {
	l.overlay = make(map[string][]byte)
	for _, dir := range l.editable(slices.Collect(maps.Keys(dirs))) {
		l.overlay[filepath.Join(dir, "placeholder.vixvet.go")] = []byte("package placeholder")
	}
	found, err := l.load(findMode, patterns...)
	var matched []string
	for _, p := range found {
		if dirs[p.Dir] {
			matched = append(matched, p.Dir)
		}
	}
	slices.Sort(matched)
	return matched, err
}
