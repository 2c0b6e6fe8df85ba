// Package scaffold writes the code that fixes add to a marked type's file: its
// Update method and its constructor.
package scaffold

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/decl"
)

// A Writer makes the edits for one package. They add declarations and delete
// nothing, so that any of them can be applied together.
type Writer struct {
	pass     *analysis.Pass
	excluded map[string]bool // F, and T.M for a method, as declared by files outside this build
	sources  map[*ast.File][]byte
}

// New returns a Writer for the package of pass.
func New(pass *analysis.Pass) *Writer {
	return &Writer{pass: pass, sources: map[*ast.File][]byte{}}
}

// source returns a file's text, or nil if it is not the text that was parsed.
func (w *Writer) source(file *ast.File) []byte {
	src, ok := w.sources[file]
	if !ok {
		tf := w.pass.Fset.File(file.FileStart)
		if data, err := w.pass.ReadFile(tf.Name()); err == nil && len(data) == tf.Size() {
			src = data
		}
		w.sources[file] = src
	}
	return src
}

// taken reports whether declaring name in file would clash in any build.
func (w *Writer) taken(file *ast.File, name string) bool {
	_, obj := w.pass.TypesInfo.Scopes[file].LookupParent(name, token.NoPos)
	return obj != nil || w.declaredElsewhere(name)
}

func (w *Writer) declaredElsewhere(name string) bool {
	if w.excluded == nil {
		w.excluded = map[string]bool{}
		for _, filename := range w.pass.IgnoredFiles {
			if src, err := w.pass.ReadFile(filename); err == nil && strings.HasSuffix(filename, ".go") {
				file, _ := parser.ParseFile(token.NewFileSet(), filename, src, parser.SkipObjectResolution) // what parses will do
				for _, name := range decl.Names(file) {
					w.excluded[name] = true
				}
			}
		}
	}
	return w.excluded[name]
}

// after returns an edit that puts text below the line on which pos lies, or
// right at pos if more code follows there.
func (w *Writer) after(file *ast.File, pos token.Pos, text string) analysis.TextEdit {
	src := w.source(file)
	rest, _, _ := bytes.Cut(src[pos-file.FileStart:], []byte("\n"))
	if tail := bytes.TrimSpace(rest); len(tail) == 0 || bytes.HasPrefix(tail, []byte("//")) ||
		bytes.HasPrefix(tail, []byte("/*")) && bytes.Index(tail, []byte("*/")) == len(tail)-2 {
		pos += token.Pos(len(bytes.TrimSuffix(rest, []byte("\r"))))
	}
	if first, _, _ := bytes.Cut(src, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}

// typeEnd returns the end of the declaration, perhaps a group, that holds m.
func typeEnd(m *decl.Marked) token.Pos {
	i := slices.IndexFunc(m.File.Decls, func(d ast.Decl) bool { return d.End() >= m.Spec.End() })
	return m.File.Decls[i].End()
}

// complete reports whether m's declaration is whole enough to add to.
func (w *Writer) complete(m *decl.Marked) bool {
	return w.source(m.File) != nil && m.Spec.End() <= m.File.FileEnd && typeEnd(m) <= m.File.FileEnd &&
		m.Name.Type().Underlying() != types.Typ[types.Invalid]
}

// Join returns the edits of one fix in order, with those at one place made into
// one, since drivers disagree on which of them would come first.
func Join(lists ...[]analysis.TextEdit) []analysis.TextEdit {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b analysis.TextEdit) int { return cmp.Compare(a.Pos, b.Pos) })
	var joined []analysis.TextEdit
	for _, edit := range all {
		if last := len(joined) - 1; last >= 0 && joined[last].Pos == edit.Pos {
			joined[last].NewText = slices.Concat(joined[last].NewText, edit.NewText)
		} else {
			joined = append(joined, edit)
		}
	}
	return joined
}
