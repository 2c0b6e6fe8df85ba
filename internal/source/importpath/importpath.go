// Package importpath tells what can be told of a package from its import path
// alone, and so the same on every machine and in every build.
package importpath

import (
	"go/ast"
	"go/token"
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Of returns the path that spec imports.
func Of(spec *ast.ImportSpec) string {
	p, _ := strconv.Unquote(spec.Path.Value) // the parser has reported a bad one
	return p
}

// Standard reports whether p lies in one of the standard library's trees. The
// lack of a dot would not do: many a game's module is called just "game".
func Standard(p string) bool {
	root, _, _ := strings.Cut(p, "/")
	return slices.Contains(standardRoots, root)
}

var standardRoots = strings.Fields(`archive bufio bytes cmp compress container context crypto database
	debug embed encoding errors expvar flag fmt go hash html image index io iter log maps math mime net
	os path plugin reflect regexp runtime slices sort strconv strings structs sync syscall testing text
	time unicode unique unsafe weak`)

// UsualName returns the name that a package at p has by convention: ebiten for
// .../ebiten/v2, yaml for .../yaml.v3 and .../go-yaml.
func UsualName(p string) string {
	dir, base := path.Split(p)
	if version, ok := strings.CutPrefix(base, "v"); ok && dir != "" && version != "" && strings.Trim(version, "0123456789") == "" {
		base = path.Base(dir)
	}
	name := strings.TrimLeftFunc(strings.TrimPrefix(base, "go-"), func(r rune) bool { return !unicode.IsLetter(r) })
	if end := strings.IndexFunc(name, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' }); end >= 0 {
		return name[:end]
	}
	return name
}

// Named returns the path that a qualifier stands for in file, or "" if the
// syntax does not tell.
func Named(file *ast.File, qualifier string) string {
	var likely []string
	for _, spec := range file.Imports {
		switch p := Of(spec); {
		case spec.Name != nil && spec.Name.Name == qualifier:
			return p
		case spec.Name == nil && (UsualName(p) == qualifier || path.Base(p) == qualifier):
			likely = append(likely, p)
		}
	}
	if len(likely) != 1 {
		return ""
	}
	return likely[0]
}

// DotImported reports whether an unqualified name in file may be another package's.
func DotImported(file *ast.File, name string) bool {
	for _, spec := range file.Imports {
		if spec.Name != nil && spec.Name.Name == "." {
			return token.IsExported(name)
		}
	}
	return false
}
