// Package edit makes the edits of fixes: those that complete a system, by a
// method, a constructor, a field's value or a pointer receiver, and those that
// take out a call or one of its arguments.
package edit

import (
	"bytes"
	"cmp"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/source/marker"
)

// A Writer makes the edits for one package. They add declarations and delete
// nothing, so that any of them can be applied together.
type Writer struct {
	pass     *analysis.Pass
	excluded func() [][]string // the names that each file outside this build declares
	sources  map[*ast.File][]byte
}

// New returns a Writer for the package of pass.
func New(pass *analysis.Pass) *Writer {
	return &Writer{
		pass:     pass,
		excluded: sync.OnceValue(func() [][]string { return excludedNames(pass) }),
		sources:  map[*ast.File][]byte{},
	}
}

func excludedNames(pass *analysis.Pass) (names [][]string) {
	for _, filename := range pass.IgnoredFiles {
		if src, err := pass.ReadFile(filename); err == nil && strings.HasSuffix(filename, ".go") {
			file, _ := parser.ParseFile(token.NewFileSet(), filename, src, parser.SkipObjectResolution) // what parses will do
			names = append(names, marker.Names(file))
		}
	}
	return names
}

// Source returns a file's text, or nil if what was parsed is not what the user
// has, as when cgo has rewritten it.
func (w *Writer) Source(file *ast.File) []byte {
	src, ok := w.sources[file]
	if !ok {
		tf := w.pass.Fset.File(file.FileStart)
		data, err := w.pass.ReadFile(tf.Name())
		if err == nil && len(data) == tf.Size() && w.pass.Fset.Position(file.Package).Filename == tf.Name() {
			src = data
		}
		w.sources[file] = src
	}
	return src
}

// taken reports whether declaring name in file, beside the named type if any,
// would clash in some build. A file that declares that type again is never
// compiled along with this one.
func (w *Writer) taken(file *ast.File, name, typeName string) bool {
	_, obj := w.pass.TypesInfo.Scopes[file].LookupParent(name, token.NoPos)
	return obj != nil || slices.ContainsFunc(w.excluded(), func(names []string) bool {
		return slices.Contains(names, name) && !slices.Contains(names, typeName)
	})
}

// after returns an edit that puts text below the line on which pos lies, or
// right at pos if more code follows there.
func (w *Writer) after(file *ast.File, pos token.Pos, text string) analysis.TextEdit {
	src := w.Source(file)
	rest, _, _ := bytes.Cut(src[pos-file.FileStart:], []byte("\n"))
	if tail := bytes.TrimSpace(rest); len(tail) == 0 || bytes.HasPrefix(tail, []byte("//")) ||
		bytes.HasPrefix(tail, []byte("/*")) && bytes.Index(tail, []byte("*/")) == len(tail)-2 {
		pos += token.Pos(len(bytes.TrimSuffix(rest, []byte("\r"))))
	}
	if first, _, _ := bytes.Cut(src, []byte("\n")); bytes.HasSuffix(first, []byte("\r")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	return insert(pos, text)
}

func insert(pos token.Pos, text string) analysis.TextEdit {
	return analysis.TextEdit{Pos: pos, End: pos, NewText: []byte(text)}
}

// fileAt returns the file of the package that holds pos.
func (w *Writer) fileAt(pos token.Pos) *ast.File {
	return w.pass.Files[slices.IndexFunc(w.pass.Files, func(f *ast.File) bool { return f.FileStart <= pos && pos <= f.FileEnd })]
}

// typeEnd returns the end of the declaration, perhaps a group, that holds m.
func typeEnd(m *marker.Marked) token.Pos {
	i := slices.IndexFunc(m.File.Decls, func(d ast.Decl) bool { return d.End() >= m.Spec.End() })
	return m.File.Decls[i].End()
}

// complete reports whether m's declaration is whole enough to add to.
func (w *Writer) complete(m *marker.Marked) bool {
	return w.Source(m.File) != nil && m.Spec.End() <= m.File.FileEnd && typeEnd(m) <= m.File.FileEnd &&
		m.Name.Type().Underlying() != types.Typ[types.Invalid]
}

// Join returns the edits of one fix in order, each once, with those at one place
// made into one, since drivers disagree on which of them would come first.
func Join(lists ...[]analysis.TextEdit) []analysis.TextEdit {
	all := slices.Concat(lists...)
	slices.SortStableFunc(all, func(a, b analysis.TextEdit) int { return cmp.Compare(a.Pos, b.Pos) })
	var joined []analysis.TextEdit
	for i, edit := range all {
		if slices.ContainsFunc(all[:i], func(e analysis.TextEdit) bool { return reflect.DeepEqual(e, edit) }) {
			continue
		}
		if last := len(joined) - 1; last >= 0 && joined[last].Pos == edit.Pos {
			joined[last].NewText = slices.Concat(joined[last].NewText, edit.NewText)
		} else {
			joined = append(joined, edit)
		}
	}
	return joined
}
