package edit

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"reflect"
	"slices"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/ast/inspector"
)

// A Target is something to remove. The zero Target is nothing.
type Target struct {
	Call *ast.CallExpr
	Arg  ast.Expr          // one of a variadic call's arguments; nil for the whole call
	List *ast.CompositeLit // if set, Arg is an element of this literal, which is for Call alone
}

// Removals returns a fix for each target, or nil where none is safe.
//
// Any set of them can be applied. Where that takes more than the sum of their
// edits, as when two calls are the last uses of an import, each of the file's
// fixes does all of them.
func Removals(pass *analysis.Pass, targets []Target) []*analysis.SuggestedFix {
	fixes := make([]*analysis.SuggestedFix, len(targets))
	for _, syntax := range pass.Files {
		var f *file
		var indices []int
		var possible []Target
		var sum []analysis.TextEdit
		for i, t := range targets {
			if t.Call == nil || t.Call.Pos() < syntax.FileStart || syntax.FileEnd < t.Call.Pos() {
				continue
			}
			if f == nil {
				f = newFile(pass, syntax)
			}
			if edits := f.edits([]Target{t}); edits != nil {
				fixes[i] = &analysis.SuggestedFix{Message: t.message(), TextEdits: edits}
				indices, possible, sum = append(indices, i), append(possible, t), append(sum, edits...)
			}
		}
		if len(possible) < 2 {
			continue
		}
		if all := f.edits(possible); !reflect.DeepEqual(all, sorted(sum)) {
			for _, i := range indices {
				if fixes[i] = nil; all != nil {
					fixes[i] = &analysis.SuggestedFix{Message: fmt.Sprintf("Remove all %d in this file", len(possible)), TextEdits: all}
				}
			}
		}
	}
	return fixes
}

func (t Target) message() string {
	if t.List != nil {
		return "Remove it from the list"
	}
	if t.Arg != nil && len(t.Call.Args) > 1 {
		return "Remove the argument"
	}
	return "Remove the call"
}

func sorted(edits []analysis.TextEdit) []analysis.TextEdit {
	slices.SortStableFunc(edits, func(a, b analysis.TextEdit) int { return cmp.Compare(a.Pos, b.Pos) })
	return edits
}

// A file is the source of one file.
type file struct {
	*analysis.Pass
	syntax *ast.File
	root   inspector.Cursor
	writer *Writer
	text   []byte // nil if it is not what was parsed, as after cgo
}

func newFile(pass *analysis.Pass, syntax *ast.File) *file {
	writer := New(pass)
	return &file{Pass: pass, syntax: syntax, root: inspector.New([]*ast.File{syntax}).Root(), writer: writer, text: writer.Source(syntax)}
}

func (f *file) slice(from, to token.Pos) []byte {
	return f.text[from-f.syntax.FileStart : to-f.syntax.FileStart]
}

// edits returns what removes all the targets, in order, or nil if one cannot go.
func (f *file) edits(targets []Target) []analysis.TextEdit {
	if f.text == nil {
		return nil
	}
	p := &plan{file: f, gone: map[ast.Node]bool{}}
	for _, t := range targets {
		p.gone[t.node()] = true
	}
	for _, t := range targets {
		if t.List != nil {
			p.elements(t.List.Elts, t.List.Rbrace)
		} else if !p.call(t.Call) {
			return nil
		}
	}
	if !p.mendVariables() {
		return nil
	}
	p.mendImports()

	edits := slices.CompactFunc(sorted(p.edits), func(a, b analysis.TextEdit) bool { return reflect.DeepEqual(a, b) })
	for i := 1; i < len(edits); i++ {
		if edits[i].Pos < edits[i-1].End {
			return nil // one lies within another
		}
	}
	return edits
}

func (t Target) node() ast.Node {
	if t.Arg != nil {
		return t.Arg
	}
	return t.Call
}
