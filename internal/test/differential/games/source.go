package games

import (
	"fmt"
	"go/format"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
)

// Code is text in which every package-level name is qualified, even main's. So
// the text itself says which packages may hold it, and what they must import.

type pkg struct {
	name  string
	decls []string
}

const runtimePath = "github.com/vixvet/vixvet/runtime/"

var (
	qualifier = regexp.MustCompile(`\b[a-z]+\.`)
	literal   = regexp.MustCompile(`"[^"\n]*"`)

	foreign = map[string]string{
		"errors": "errors", "log": "log", "slog": "log/slog", "os": "os", "reflect": "reflect", "sync": "sync", "time": "time",
		"rand":  "math/rand/v2",
		"frame": runtimePath + "frame", "gameplay": runtimePath + "gameplay",
		"host": runtimePath + "host", "service": runtimePath + "service",
	}
)

// layOut names the packages, so that the order of import is not that of name.
func (w *writer) layOut() {
	for _, name := range shuffled(w, []string{"alpha", "kernel", "realm", "town"})[:1+w.IntN(3)] {
		w.packages = append(w.packages, &pkg{name: name})
	}
	w.packages = append(w.packages, &pkg{name: "main"})
}

func (w *writer) base() *pkg { return w.packages[0] }
func (w *writer) main() *pkg { return w.packages[len(w.packages)-1] }

func mentions(code string) map[string]bool {
	names := map[string]bool{}
	for _, q := range qualifier.FindAllString(literal.ReplaceAllString(code, ""), -1) {
		names[strings.TrimSuffix(q, ".")] = true
	}
	return names
}

// home returns a package that can hold code, more often a low one, since all
// that refers to the code must be no lower.
func (w *writer) home(code ...string) *pkg {
	names, lowest := mentions(strings.Join(code, "\n")), 0
	for i, p := range w.packages {
		if names[p.name] {
			lowest = i
		}
	}
	room := len(w.packages) - lowest
	return w.packages[lowest+min(w.IntN(room), w.IntN(room))]
}

// declare adds a declaration in which @ stands for name, and returns the qualified name.
func (p *pkg) declare(name, code string) string {
	p.decls = append(p.decls, strings.ReplaceAll(code, "@", name))
	return p.name + "." + name
}

// declare gives a declaration a new name and a home, and returns the qualified name.
func (w *writer) declare(stem, format string, args ...any) string {
	code := fmt.Sprintf(format, args...)
	return w.home(code).declare(w.name(stem), code)
}

func unqualified(name string) string { return name[strings.LastIndex(name, ".")+1:] }

func lines(code ...string) string { return strings.Join(code, "\n") }

func (w *writer) dir(p *pkg) string {
	if p.name == "main" {
		return w.game.Dir
	}
	return path.Join(w.game.Dir, p.name)
}

func (w *writer) render() {
	for _, p := range slices.Concat(w.packages, w.unlinked) {
		var linked []*pkg
		if p == w.main() {
			linked = w.packages[:len(w.packages)-1]
		}
		w.game.Files[path.Join(w.dir(p), p.name+".go")] = w.file(p, strings.Join(p.decls, "\n\n"), linked)
	}
}

// file returns a file of p that holds code, and imports at least the linked packages.
func (w *writer) file(p *pkg, code string, linked []*pkg) string {
	code = regexp.MustCompile(literal.String()+`|\b`+p.name+`\.`).ReplaceAllStringFunc(code, func(s string) string {
		return strings.TrimPrefix(s, p.name+".")
	})
	var imports strings.Builder
	names := mentions(code)
	for _, name := range slices.Sorted(maps.Keys(names)) {
		if foreign[name] != "" {
			fmt.Fprintf(&imports, "%q\n", foreign[name])
		}
	}
	for _, other := range w.packages {
		if names[other.name] {
			fmt.Fprintf(&imports, "%q\n", path.Join(Module, w.dir(other)))
		} else if slices.Contains(linked, other) {
			fmt.Fprintf(&imports, "_ %q\n", path.Join(Module, w.dir(other)))
		}
	}
	if imports.Len() > 0 {
		code = fmt.Sprintf("import (\n%s)\n\n%s", &imports, code)
	}
	source := fmt.Sprintf("package %s\n\n%s\n", p.name, code)
	formatted, err := format.Source([]byte(source))
	if err != nil {
		panic(fmt.Sprintf("game %d does not parse: %v\n%s", w.game.Seed, err, source))
	}
	return string(formatted)
}
