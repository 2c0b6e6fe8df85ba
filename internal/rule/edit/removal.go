package edit

import (
	"cmp"
	"go/ast"
	"go/token"
	"slices"
	"sync"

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
// Each fix compiles by itself. Two may clash, as when their calls are the last
// uses of an import; it is for the driver to apply those one after the other.
func Removals(pass *analysis.Pass, targets []Target) []*analysis.SuggestedFix {
	fixes := make([]*analysis.SuggestedFix, len(targets))
	for _, syntax := range pass.Files {
		f := sync.OnceValue(func() *file { return newFile(pass, syntax) })
		for i, t := range targets {
			if t.Call == nil || t.Call.Pos() < syntax.FileStart || syntax.FileEnd < t.Call.Pos() {
				continue
			}
			if edits := f().edits(t); edits != nil {
				fixes[i] = &analysis.SuggestedFix{Message: t.message(), TextEdits: edits}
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

// edits returns what removes the target, in order, or nil if it cannot go.
func (f *file) edits(t Target) []analysis.TextEdit {
	if f.text == nil {
		return nil
	}
	p := &plan{file: f, Target: t}
	switch {
	case t.List != nil:
		p.element(t.List.Elts, t.List.Rbrace)
	case t.Arg != nil && len(t.Call.Args) > 1:
		p.element(t.Call.Args, t.Call.Rparen)
	case !p.call(t.Call):
		return nil
	}
	if !p.mendVariables() {
		return nil
	}
	p.mendImports()

	slices.SortStableFunc(p.edits, func(a, b analysis.TextEdit) int { return cmp.Compare(a.Pos, b.Pos) })
	for i := 1; i < len(p.edits); i++ {
		if p.edits[i].Pos < p.edits[i-1].End {
			return nil // one lies within another
		}
	}
	return p.edits
}
