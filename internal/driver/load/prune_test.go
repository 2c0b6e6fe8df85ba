package load

import (
	"bytes"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/vixvet/vixvet/internal/driver/load/api"
)

func TestPruningKeepsTheAPI(t *testing.T) {
	const src = `package p

const (
	first = iota
	Second
)

const size = len(table)

var table = [...]int{1, 2}

var a, B = pair[inner]()

func pair[T any]() (int, *T) { return 0, nil }

type inner struct{ cells [size]cell }

type cell int

type same = cell

func (same) ByAlias(hidden) {}

func (c *(cell)) private(list[int]) {}

type hidden int

type list[T any] []T

func (l list[T]) Len() count { return 0 }

type count int

type unused int

func (unused) Exported() {}

var _, spare = unused(0), helper

func helper() {}
`
	var encodings [2][]byte
	for i := range encodings {
		fset := token.NewFileSet()
		file, err := parser.ParseFile(fset, "p.go", src, 0)
		if err != nil {
			t.Fatal(err)
		}
		files, pruned := []*ast.File{file}, i == 1
		if pruned {
			dropPrivate(files)
		}
		pkg, err := (&types.Config{IgnoreFuncBodies: true}).Check("p", fset, files, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, name := range []string{"unused", "spare", "helper"} {
			if gone := pkg.Scope().Lookup(name) == nil; gone != pruned {
				t.Errorf("pruned: %v; %s is gone: %v", pruned, name, gone)
			}
		}
		encodings[i] = api.Encode(pkg).Data
	}
	if !bytes.Equal(encodings[0], encodings[1]) {
		t.Errorf("the API is\n%q\nwant\n%q", encodings[1], encodings[0])
	}
}
