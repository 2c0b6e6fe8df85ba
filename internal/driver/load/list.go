package load

import (
	"cmp"
	"context"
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
	Excluded []string  // the folders that would match, had they a file in this build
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
	l := &lister{build: b, ctx: ctx, src: src}
	// The go command refuses an unknown GOOS or GOARCH only when it is to build something.
	refused := make(chan error, 1)
	go func(probe lister) {
		_, err := probe.load(packages.NeedCompiledGoFiles, "unsafe")
		refused <- err
	}(*l)
	l.overlay = src.overlay(b.editable(src.trees))
	roots, err := l.load(listMode, patterns...)
	if err := cmp.Or(<-refused, err); err != nil {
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
	result := &listing{Packages: flatten(roots)}
	result.Whole, result.Excluded, err = l.coverage(patterns, roots)
	return result, err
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
		"GOGC=400", // a fifth less time, for a few megabytes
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
	ignored := make(map[string][]string) // by folder
	for _, p := range roots {
		l := all[index[p]]
		l.Matched = true
		if len(l.IgnoredFiles) > 0 {
			ignored[l.Dir] = l.IgnoredFiles
		}
	}
	// The go command lists no excluded files for an external test package, but some may be its own.
	for _, p := range roots {
		all[index[p]].IgnoredFiles = ignored[p.Dir]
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
