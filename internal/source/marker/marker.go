package marker

import (
	"go/ast"
	"go/token"
	"slices"
	"sync"
)

// A Stray is an attempt at a marker that marks nothing, because of its
// spelling, its target or both.
type Stray struct {
	Comment  *ast.Comment
	Spelling Spelling
	Meant    string // [Marker] or [ListedMarker]; empty if the spelling is Unknown
	Rest     string // what follows the marker on its line
	Target   Target
	Name     string // the target's, if it has one
}

// A Target is what a comment stands directly above.
type Target int

// The targets. Only a Type can be marked.
const (
	Nothing Target = iota // a blank line or a statement; or the comment ends a line of code
	Type                  // a defined type at package level
	Group                 // type ( ... )
	Alias
	LocalType
	BlankType // type _ ...
	NonType   // a function, variable, constant, field, import or package clause
)

// A Mark is a type declaration that bears a marker.
type Mark struct {
	Spec   *ast.TypeSpec
	Listed bool // the marker is [ListedMarker]
}

// Markers returns the types that file marks and its stray markers, from syntax
// alone. Of two markers on one type [Marker] holds, and the other is a stray.
func Markers(file *ast.File) (marked []Mark, strays []Stray) {
	// Only a stray marker makes it worth looking into functions and fields.
	shallow := sync.OnceValue(func() map[*ast.CommentGroup]target { return documented(file, false) })
	deep := sync.OnceValue(func() map[*ast.CommentGroup]target { return documented(file, true) })
	for _, group := range file.Comments {
		var attempts []Stray
		for i, c := range group.List {
			if s, meant, rest := spelling(group, i); s != prose {
				attempts = append(attempts, Stray{Comment: c, Spelling: s, Meant: meant, Rest: rest})
			}
		}
		if attempts == nil {
			continue
		}
		t, ok := shallow()[group]
		if !ok {
			t = deep()[group]
		}
		var held string
		if t.kind == Type {
			held = holding(attempts)
		}
		if held != "" {
			marked = append(marked, Mark{t.spec, held == ListedMarker})
		}
		for _, s := range attempts {
			if held != "" && s.Spelling != Unknown {
				if s.Meant == held {
					continue
				}
				s.Spelling = Conflicting
			}
			s.Target, s.Name = t.kind, t.name
			strays = append(strays, s)
		}
	}
	return marked, strays
}

// holding returns the marker that takes effect among those above a type, or "".
func holding(attempts []Stray) string {
	for _, marker := range []string{Marker, ListedMarker} {
		if slices.ContainsFunc(attempts, func(s Stray) bool { return s.Spelling == Exact && s.Meant == marker }) {
			return marker
		}
	}
	return ""
}

type target struct {
	kind Target
	name string
	spec *ast.TypeSpec
}

// documented maps doc comments to what they document.
func documented(file *ast.File, deep bool) map[*ast.CommentGroup]target {
	targets := map[*ast.CommentGroup]target{file.Doc: {kind: NonType, name: "the package clause"}}
	ast.PreorderStack(file, nil, func(n ast.Node, stack []ast.Node) bool {
		switch n := n.(type) {
		case *ast.File:
			return true
		case *ast.GenDecl:
			switch {
			case n.Lparen.IsValid() && n.Tok == token.TYPE:
				targets[n.Doc] = target{kind: Group}
			case n.Lparen.IsValid() || len(n.Specs) == 0:
				targets[n.Doc] = target{kind: NonType, name: "a " + n.Tok.String() + " group"}
			default:
				targets[n.Doc] = specTarget(n.Specs[0], len(stack) > 1)
			}
			return true
		case *ast.TypeSpec:
			targets[n.Doc] = specTarget(n, len(stack) > 2)
		case *ast.ValueSpec:
			targets[n.Doc] = specTarget(n, false)
		case *ast.FuncDecl:
			targets[n.Doc] = target{kind: NonType, name: "func " + n.Name.Name}
		case *ast.Field:
			targets[n.Doc] = target{kind: NonType, name: "a field or method"}
		}
		return deep
	})
	return targets
}

func specTarget(spec ast.Spec, local bool) target {
	switch spec := spec.(type) {
	case *ast.TypeSpec:
		t := target{Type, spec.Name.Name, spec}
		switch {
		case local:
			t.kind = LocalType
		case spec.Assign.IsValid():
			t.kind = Alias
		case t.name == "_":
			t.kind = BlankType
		}
		return t
	case *ast.ValueSpec:
		return target{kind: NonType, name: spec.Names[0].Name}
	}
	return target{kind: NonType, name: "an import"}
}
