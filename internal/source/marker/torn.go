package marker

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
)

// Torn tells what syntax errors may have hidden. After an unclosed brace the
// parser takes the declarations that follow for statements, or skips them, so a
// method can seem absent and a marker misplaced while the user types elsewhere.
//
// It parses the package again when first asked, so ask only with a finding in hand.
type Torn struct {
	pass  *analysis.Pass
	lines []string             // that begin a declaration which did not parse
	files map[*token.File]bool // that have a syntax error; nil until read
}

// NewTorn returns a Torn for the package of pass.
func NewTorn(pass *analysis.Pass) *Torn { return &Torn{pass: pass} }

// Mentions reports whether a declaration that has name in its first line failed to parse.
func (t *Torn) Mentions(name string) bool {
	t.read()
	return slices.ContainsFunc(t.lines, func(line string) bool { return strings.Contains(line, name) })
}

// Displaces reports whether the parser may have misread what surrounds pos.
func (t *Torn) Displaces(pos token.Pos) bool {
	t.read()
	return t.files[t.pass.Fset.File(pos)]
}

// Any reports whether the package has a syntax error at all.
func (t *Torn) Any() bool {
	t.read()
	return len(t.files) > 0
}

func (t *Torn) read() {
	if t.files != nil {
		return
	}
	t.files = map[*token.File]bool{}
	for _, f := range t.pass.Files {
		file := t.pass.Fset.File(f.FileStart)
		src, err := t.pass.ReadFile(file.Name())
		if err != nil {
			continue
		}
		syntax, err := parser.ParseFile(token.NewFileSet(), "", src, parser.AllErrors|parser.SkipObjectResolution)
		if errs, ok := errors.AsType[scanner.ErrorList](err); ok && !ast.IsGenerated(f) {
			t.files[file] = true
			t.lines = append(t.lines, lostLines(string(src), syntax, errs)...)
		}
	}
}

// lostLines returns the lines that start with "func" but begin no sound signature.
func lostLines(src string, file *ast.File, errs scanner.ErrorList) []string {
	sound := map[int]bool{}
	for _, d := range file.Decls {
		if fn, ok := d.(*ast.FuncDecl); ok && fn.Body != nil {
			start, end := int(fn.Pos()-file.FileStart), int(fn.Body.Lbrace-file.FileStart)
			sound[start] = !slices.ContainsFunc(errs, func(e *scanner.Error) bool { return start <= e.Pos.Offset && e.Pos.Offset <= end })
		}
	}
	var lost []string
	offset := 0
	for line := range strings.Lines(src) {
		if strings.HasPrefix(line, "func") && !sound[offset] {
			lost = append(lost, line)
		}
		offset += len(line)
	}
	return lost
}
