package load

import (
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/packages"
)

// A listing is the go command's answer for some patterns, as plain data.
type listing struct {
	Packages []*listed // each after its imports
	Whole    []string  // see Result.Whole
}

// A listed package is a package, or a variant of it that is built for a test.
type listed struct {
	ID, Path, Name, Dir string
	ForTest             string           // the package whose test this variant is built for
	Module              *analysis.Module // nil in the standard library
	Matched             bool
	Imports             []edge // by path

	GoFiles, IgnoredFiles, OtherFiles []string // relative to Dir
	Compiled                          []string // in a package that uses cgo, what the compiler gets for GoFiles; absolute
}

// An edge is an import.
type edge struct {
	Path    string // as written
	Package int    // in listing.Packages
}

func (p *listed) paths(names []string) []string {
	paths := make([]string, len(names))
	for i, name := range names {
		paths[i] = filepath.Join(p.Dir, name)
	}
	return paths
}

// A lister asks the go command.
type lister struct {
	*build
	ctx     context.Context
	src     *snapshot
	overlay map[string][]byte
}

const listMode = packages.NeedName | packages.NeedFiles | packages.NeedImports | packages.NeedDeps |
	packages.NeedModule | packages.NeedForTest

// list lists what patterns match, with its dependencies, and adds to src those
// that users can edit.
func list(ctx context.Context, b *build, src *snapshot, patterns []string) (*listing, error) {
	l := &lister{build: b, ctx: ctx, src: src, overlay: src.overlay(b.editable(src.trees))}
	roots, err := l.load(listMode, patterns...)
	if err != nil {
		return nil, err
	}
	// Only now is it known which folders outside the main modules take part.
	// Emptying the generated files there takes a second listing, which is worth
	// its time only if the first one failed.
	overlay := src.overlay(l.addFolders(roots))
	if l.failures(roots) != nil && len(overlay) > 0 {
		maps.Copy(l.overlay, overlay)
		if roots, err = l.load(listMode, patterns...); err != nil {
			return nil, err
		}
	}
	if err := l.failures(roots); err != nil {
		return nil, err
	}
	if err := l.checkMatches(patterns, roots); err != nil {
		return nil, err
	}
	if l.needsCgo(roots) {
		if roots, err = l.load(listMode|packages.NeedCompiledGoFiles, patterns...); err != nil {
			return nil, err
		}
		if err := l.failures(roots); err != nil {
			return nil, err
		}
	}
	whole, err := l.wholeModules(roots)
	if err != nil {
		return nil, err
	}
	return &listing{Packages: flatten(roots), Whole: whole}, nil
}

func (l *lister) load(mode packages.LoadMode, patterns ...string) ([]*packages.Package, error) {
	cfg := &packages.Config{
		Context: l.ctx,
		Dir:     l.dir,
		Env:     listEnv(),
		Mode:    mode,
		Tests:   mode&packages.NeedForTest != 0,
		Overlay: l.overlay,
	}
	if l.tags != "" {
		cfg.BuildFlags = []string{"-tags=" + l.tags}
	}
	roots, err := packages.Load(cfg, patterns...)
	if err != nil {
		return nil, goCommandError(err)
	}
	// The main package that go test writes is not the user's.
	tested := make(map[string]bool)
	for _, p := range roots {
		tested[p.ForTest+".test"] = true
	}
	return slices.DeleteFunc(roots, func(p *packages.Package) bool { return p.Name == "main" && tested[p.ID] }), nil
}

func listEnv() []string {
	return append(os.Environ(),
		// The cache knows what go list depends on, and no other driver.
		"GOPACKAGESDRIVER=off",
		// The go command's index trusts sizes and time stamps, and is slow to build.
		"GODEBUG="+strings.TrimPrefix(os.Getenv("GODEBUG")+",goindex=0", ","),
	)
}

// addFolders adds to the snapshot, and returns, the editable packages' folders
// outside the main modules' trees: vendored code and replaced modules.
func (l *lister) addFolders(roots []*packages.Package) []string {
	var dirs []string
	for p := range packages.Postorder(roots) {
		if p.Dir != "" && !l.src.inTrees(p.Dir) {
			dirs = append(dirs, p.Dir)
		}
	}
	dirs = l.editable(dirs)
	l.src.add(dirs)
	return dirs
}

// editable returns those of dirs that are neither the toolchain's nor in the module cache.
func (b *build) editable(dirs []string) []string {
	return slices.DeleteFunc(slices.Clone(dirs), func(dir string) bool {
		_, standard := below(filepath.Join(b.env["GOROOT"], "src"), dir)
		_, downloaded := below(b.env["GOMODCACHE"], dir)
		return standard || downloaded
	})
}

// checkMatches reports the first pattern that matches nothing. For a wildcard,
// the go command takes that for no error.
func (l *lister) checkMatches(patterns []string, roots []*packages.Package) error {
	for _, pattern := range patterns {
		matches := roots
		if len(patterns) > 1 && len(roots) > 0 && strings.Contains(pattern, "...") {
			var err error
			if matches, err = l.load(packages.NeedName, pattern); err != nil {
				return err
			}
		}
		if len(matches) == 0 {
			return fmt.Errorf("%s matches no packages in %s", pattern, l.dir)
		}
	}
	return nil
}

// needsCgo reports whether a package outside the standard library imports "C".
// Running cgo takes seconds, and the standard library's API has no C in it.
func (l *lister) needsCgo(roots []*packages.Package) bool {
	if l.env["CGO_ENABLED"] != "1" {
		return false
	}
	for p := range packages.Postorder(roots) {
		if p.Module == nil && !slices.Contains(roots, p) {
			continue
		}
		for _, name := range p.GoFiles {
			if data, _ := l.src.content(name); parseHeader(data).cgo {
				return true
			}
		}
	}
	return false
}

// wholeModules returns the main modules all of whose packages are among roots.
func (l *lister) wholeModules(roots []*packages.Package) ([]string, error) {
	whole := make(map[string]bool)
	matched := make(map[string]bool)
	for _, p := range roots {
		matched[p.Dir] = true
		if p.Module != nil && p.Module.Main {
			whole[p.Module.Path] = true
		}
	}
	// Whether a folder of source is a package in this build is for the go command to say.
	if slices.ContainsFunc(l.src.trees, func(dir string) bool { return !matched[dir] && len(l.src.folders[dir]) > 0 }) {
		all, err := l.load(packages.NeedName|packages.NeedFiles|packages.NeedModule, "work")
		if err != nil {
			return nil, err
		}
		for _, p := range all {
			if !matched[p.Dir] && p.Module != nil {
				delete(whole, p.Module.Path)
			}
		}
	}
	return slices.Sorted(maps.Keys(whole)), nil
}

func flatten(roots []*packages.Package) []*listed {
	var all []*listed
	index := make(map[*packages.Package]int)
	for p := range packages.Postorder(roots) {
		l := &listed{
			ID: p.ID, Path: p.PkgPath, Name: p.Name, Dir: p.Dir, ForTest: p.ForTest, Module: moduleOf(p.Module),
			GoFiles: baseNames(p.GoFiles), IgnoredFiles: baseNames(p.IgnoredFiles), OtherFiles: baseNames(p.OtherFiles),
		}
		if slices.ContainsFunc(p.CompiledGoFiles, func(name string) bool { return filepath.Dir(name) != p.Dir }) {
			l.Compiled = p.CompiledGoFiles
		}
		for _, path := range slices.Sorted(maps.Keys(p.Imports)) {
			l.Imports = append(l.Imports, edge{Path: path, Package: index[p.Imports[path]]})
		}
		index[p] = len(all)
		all = append(all, l)
	}
	for _, p := range roots {
		all[index[p]].Matched = true
	}
	return all
}

func moduleOf(m *packages.Module) *analysis.Module {
	if m == nil {
		return nil
	}
	return &analysis.Module{
		Path: m.Path, Version: m.Version, Main: m.Main, Dir: m.Dir, GoMod: m.GoMod, GoVersion: m.GoVersion,
		Replace: moduleOf(m.Replace),
	}
}

func baseNames(paths []string) []string {
	var names []string
	for _, path := range paths {
		names = append(names, filepath.Base(path))
	}
	return names
}
