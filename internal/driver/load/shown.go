package load

import (
	"go/types"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/driver/cache"
	"github.com/vixvet/vixvet/internal/driver/load/api"
)

// A view is the keys of something that one package shows to another.
type view struct {
	Types cache.Key // of its API, with that of the packages that it mentions
	Facts cache.Key // of its facts, without their lines
}

// shown is what a package shows to its importers. Most functions can be reached
// only by naming them, and count only for an importer that does. So to add or
// change one redoes no other.
type shown struct {
	Common    view            // all but Functions
	Functions []shownFunction // every exported one, by name
}

// A shownFunction has a zero key for what is part of the common view.
type shownFunction struct {
	Name string
	View view
}

// A use is a function of an import that a package names.
type use struct {
	Import int
	Name   string
}

// everyName is what a dot import uses, since any new name may clash with the importer's own.
const everyName = "."

func (u *unit) show() shown {
	var (
		s    shown
		code map[string][]byte
	)
	if u.index != nil {
		var common []byte
		common, code = u.index.Unplaced()
		s.Common.Facts = cache.Sum(common)
	}
	common, signatures := api.Split(u.pkg)
	s.Common.Types = u.g.typesKey(u.Name, u.g.export(common))
	for _, name := range u.pkg.Scope().Names() {
		if fn, ok := u.pkg.Scope().Lookup(name).(*types.Func); ok && fn.Exported() {
			f := shownFunction{Name: name}
			if signature, ok := signatures[name]; ok {
				f.View.Types = u.g.typesKey(name, u.g.export(signature))
			}
			if data, ok := code[name]; ok {
				f.View.Facts = cache.Sum(data)
			}
			s.Functions = append(s.Functions, f)
		}
	}
	return s
}

// uses returns the functions of analyzed imports that u names.
func (u *unit) uses() []use {
	names := make(map[*types.Package][]string)
	for _, file := range u.files {
		for _, spec := range file.Imports {
			if as := u.info.PkgNameOf(spec); as != nil && as.Name() == "." {
				names[as.Imported()] = append(names[as.Imported()], everyName)
			}
		}
	}
	for _, obj := range u.info.Uses {
		if fn, ok := obj.(*types.Func); ok && fn.Signature().Recv() == nil {
			names[fn.Pkg()] = append(names[fn.Pkg()], fn.Name())
		}
	}
	var uses []use
	for i, pkg := range u.imported {
		if u.imports[i].analyzed {
			slices.Sort(names[pkg])
			for _, name := range slices.Compact(names[pkg]) {
				uses = append(uses, use{i, name})
			}
		}
	}
	return uses
}

// used returns what n's imports now show of the given functions.
func (n *node) used(uses []use) view {
	var signatures, code cache.Inputs
	for _, use := range uses {
		dep := n.imports[use.Import]
		if use.Name == everyName {
			signatures.AddKey(use.Name, dep.apiKey)
		}
		functions := dep.summary.Shown.Functions
		i, ok := slices.BinarySearchFunc(functions, use.Name, func(f shownFunction, name string) int { return strings.Compare(f.Name, name) })
		if !ok {
			continue
		}
		signatures.AddKey(use.Name, functions[i].View.Types)
		if key := functions[i].View.Facts; key != (cache.Key{}) {
			code.AddKey(dep.ID, key)
		}
	}
	return view{signatures.Key(), code.Key()}
}
