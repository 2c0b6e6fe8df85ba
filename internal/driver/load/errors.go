package load

import (
	"errors"
	"fmt"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
)

// maxErrors is how many errors of one package are told, as by the compiler.
const maxErrors = 10

// failures returns what the go command found wrong with roots and their dependencies.
func (l *lister) failures(roots []*packages.Package) error {
	var lines []string
	for p := range packages.Postorder(roots) {
		for _, e := range p.Errors {
			line := strings.Join(strings.Fields(e.Msg), " ")
			if cause, stack, ok := strings.Cut(line, "import stack: ["); ok {
				line = cause + strings.ReplaceAll(strings.TrimSuffix(stack, "]"), " ", " imports ")
			}
			if e.Pos != "" {
				line = l.short(e.Pos) + ": " + line
			} else if !strings.Contains(line, p.PkgPath) {
				line = p.PkgPath + ": " + line
			}
			lines = append(lines, line)
		}
	}
	return joinLines(lines)
}

// goCommandError strips what go/packages puts around the go command's own words.
func goCommandError(err error) error {
	if _, stderr, ok := strings.Cut(err.Error(), "stderr: "); ok && strings.TrimSpace(stderr) != "" {
		return errors.New(strings.TrimSpace(stderr))
	}
	return err
}

// describe returns the line that tells of an error in source.
func (b *build) describe(at token.Position, message string) string {
	return fmt.Sprintf("%s:%d:%d: %s", b.short(at.Filename), at.Line, at.Column, message)
}

// short returns name relative to the working directory, if it lies below it.
func (b *build) short(name string) string {
	if rel, ok := below(b.dir, name); ok {
		return rel
	}
	return name
}

// joinLines makes one error, or none, of lines that test variants may repeat.
func joinLines(lines []string) error {
	if len(lines) == 0 {
		return nil
	}
	seen := make(map[string]bool)
	return errors.New(strings.Join(slices.DeleteFunc(lines, func(line string) bool {
		repeated := seen[line]
		seen[line] = true
		return repeated
	}), "\n"))
}
