package load

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// maxErrors is how many errors of one package are told, as by the compiler.
const maxErrors = 10

func (n *node) fail(line string) {
	switch {
	case len(n.failures) < maxErrors:
		n.failures = append(n.failures, line)
	case len(n.failures) == maxErrors:
		n.failures = append(n.failures, n.Path+": too many errors")
	}
}

func (u *unit) failAt(pos token.Pos, message string) {
	at := u.position(pos)
	u.fail(fmt.Sprintf("%s:%d:%d: %s", u.g.short(at.Filename), at.Line, at.Column, strings.TrimSpace(message)))
}

// short returns name relative to the working directory, if it lies below it.
func (b *build) short(name string) string {
	if rel, ok := below(b.Dir, name); ok {
		return rel
	}
	return name
}

// failure returns an error with a line for each reason why a package was stopped, or nil.
func (g *graph) failure() error {
	var lines []string
	for _, n := range g.nodes {
		lines = append(lines, n.failures...)
	}
	if lines == nil {
		return nil
	}
	seen := make(map[string]bool) // test variants repeat them
	return errors.New(strings.Join(slices.DeleteFunc(lines, func(line string) bool {
		repeated := seen[line]
		seen[line] = true
		return repeated
	}), "\n"))
}
