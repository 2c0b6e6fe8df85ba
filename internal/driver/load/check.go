package load

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/driver/cache"
)

// A unit is a package's syntax and types, which live only while it is checked.
type unit struct {
	*graph
	*node
	files   []*ast.File
	sources map[*token.File]*source
	info    *types.Info // nil if only declarations are read
}

// check type-checks n, and analyzes it if it is stale.
func (g *graph) check(n *node) {
	if n.Path == "unsafe" {
		n.types = types.Unsafe
		return
	}
	if slices.ContainsFunc(n.imports, func(dep *node) bool { return dep.types == nil }) {
		return // the cause is told where it lies
	}
	u := &unit{graph: g, node: n, sources: make(map[*token.File]*source)}
	if u.parse(); n.failures != nil {
		return
	}
	pkg := u.typeCheck()
	if n.failures != nil {
		return
	}
	if n.stale {
		if err := u.analyze(pkg); err != nil {
			n.failures = []string{fmt.Sprintf("analyzing %s: %v", n.Path, err)}
			return
		}
		cache.Put(g.store, n.key, n.summary)
	}
	n.types = pkg
}

func (u *unit) parse() {
	names := u.Compiled
	if names == nil {
		names = u.paths(u.GoFiles)
	}
	for _, name := range names {
		data, err := u.src.content(name)
		if err != nil {
			u.fail(err.Error())
			continue
		}
		s := u.sourceOf(name, data)
		if isOutput(name, data) {
			data = emptied(data, u.Name)
		}
		mode := parser.SkipObjectResolution
		if u.stale {
			mode |= parser.ParseComments
		} else {
			data = outline(data)
		}
		syntax, err := parser.ParseFile(u.fset, name, data, mode)
		tokens := u.fset.File(syntax.FileStart)
		u.files, u.sources[tokens] = append(u.files, syntax), s

		list, _ := errors.AsType[scanner.ErrorList](err)
		for _, e := range list {
			u.failAt(tokens.Pos(e.Pos.Offset), e.Msg)
		}
	}
}

func (u *unit) typeCheck() *types.Package {
	// The standard library is taken as it is, without running cgo.
	trusted := u.Module == nil && !u.Matched
	cfg := &types.Config{
		Importer:         u.node,
		Sizes:            u.sizes(),
		IgnoreFuncBodies: !u.stale,
		FakeImportC:      trusted,
		Error: func(err error) {
			if e, ok := errors.AsType[types.Error](err); ok && !trusted {
				u.failAt(e.Pos, strings.TrimSpace(e.Msg))
			}
		},
	}
	if u.Module != nil && u.Module.GoVersion != "" {
		cfg.GoVersion = "go" + u.Module.GoVersion
	}
	if u.stale {
		u.info = &types.Info{
			Types:        make(map[ast.Expr]types.TypeAndValue),
			Defs:         make(map[*ast.Ident]types.Object),
			Uses:         make(map[*ast.Ident]types.Object),
			Selections:   make(map[*ast.SelectorExpr]*types.Selection),
			Instances:    make(map[*ast.Ident]types.Instance),
			Implicits:    make(map[ast.Node]types.Object),
			Scopes:       make(map[ast.Node]*types.Scope),
			FileVersions: make(map[*ast.File]string),
		}
	}
	pkg := types.NewPackage(u.Path, u.Name)
	_ = types.NewChecker(cfg, u.fset, pkg, u.info).Files(u.files) // cfg.Error has seen them all
	return pkg
}

func (b *build) sizes() types.Sizes { return types.SizesFor("gc", b.env["GOARCH"]) }

// Import implements [types.Importer] for n's own files.
func (n *node) Import(path string) (*types.Package, error) {
	if i, ok := n.find(path); ok {
		return n.imports[i].types, nil
	}
	return nil, errors.New("the go command does not list this import")
}

// find returns which of p's imports is written as path.
func (p *listed) find(path string) (int, bool) {
	return slices.BinarySearchFunc(p.Imports, path, func(e edge, path string) int { return strings.Compare(e.Path, path) })
}

func (u *unit) failAt(pos token.Pos, message string) {
	u.fail(u.describe(u.position(pos), message))
}

func (u *unit) fail(line string) {
	switch {
	case len(u.failures) < maxErrors:
		u.failures = append(u.failures, line)
	case len(u.failures) == maxErrors:
		u.failures = append(u.failures, u.Path+": too many errors")
	}
}
