package gen

import (
	"go/build"
	"io"
	"slices"
	"strings"
)

// possible reports whether some build meets c. It knows that a build has one
// GOOS and one GOARCH. Faced with too many other tags it says yes, which costs
// a longer constraint or a file that nothing compiles.
func (c condition) possible() bool {
	if c == always || c == never {
		return c == always
	}
	var tags []string
	c.expr.Eval(func(tag string) bool { tags = append(tags, tag); return false }) // Eval never short-circuits
	slices.Sort(tags)

	// Besides those named: some other Unix, and some other system.
	systems, archs, free := []string{"hurd", "unnamed"}, []string{"unnamed"}, []string(nil)
	for _, tag := range slices.Compact(tags) {
		switch {
		case isOS(tag):
			systems = append(systems, tag)
		case isArch(tag):
			archs = append(archs, tag)
		case tag != "unix" && tag != "ignore":
			free = append(free, tag)
		}
	}
	if len(free) > 12 {
		return true
	}
	for _, goos := range systems {
		implied := map[string]bool{}
		for _, tag := range append(systems[2:], "unix") {
			implied[tag] = matches(goos, "", "x.go", "//go:build "+tag) // android is linux too, and both are unix
		}
		for _, goarch := range archs {
			for set := range 1 << len(free) {
				if c.expr.Eval(func(tag string) bool {
					i := slices.Index(free, tag)
					return implied[tag] || tag == goarch || i >= 0 && set>>i&1 == 1
				}) {
					return true
				}
			}
		}
	}
	return false
}

// nameTags returns the GOOS and GOARCH that a file's name asks for.
func nameTags(name string) []string {
	name, _, _ = strings.Cut(name, ".")
	words := strings.Split(strings.TrimSuffix(name, "_test"), "_")[1:]
	switch n := len(words); {
	case n >= 2 && isOS(words[n-2]) && isArch(words[n-1]):
		return words[n-2:]
	case n >= 1 && isPlatform(words[n-1]):
		return words[n-1:]
	}
	return nil
}

// go/build does not export its lists of systems and architectures, but shows
// them in the file names that it turns down.

func isPlatform(word string) bool {
	return !strings.ContainsAny(word, "_.") && !matches("", "", "x_"+word+".go", "") && word != ""
}

func isOS(word string) bool {
	return isPlatform(word) && !matches("", "amd64", "x_"+word+"_amd64.go", "")
}

func isArch(word string) bool { return isPlatform(word) && !isOS(word) }

// matches reports whether a platform compiles a file with this name and first line.
func matches(goos, goarch, name, line string) bool {
	ctxt := build.Context{GOOS: goos, GOARCH: goarch, OpenFile: func(string) (io.ReadCloser, error) {
		return io.NopCloser(strings.NewReader(line + "\n\npackage x\n")), nil
	}}
	ok, err := ctxt.MatchFile("", name)
	return ok && err == nil
}
