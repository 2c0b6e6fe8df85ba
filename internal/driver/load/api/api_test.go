package api

import (
	"bytes"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"strings"
	"testing"

	"golang.org/x/tools/go/packages"
)

// A mirror holds the decoded copy of each package.
type mirror map[*types.Package]*types.Package

// copy decodes pkg's encoding, and checks that nothing tells the two apart.
func (m mirror) copy(t *testing.T, pkg *types.Package) *types.Package {
	if m[pkg] != nil {
		return m[pkg]
	}
	encoded := Encode(pkg)
	data, mentioned := encoded.Data, encoded.Mentioned
	for i, p := range mentioned {
		mentioned[i] = m.copy(t, p)
	}
	decoded := types.NewPackage(pkg.Path(), pkg.Name())
	Decode(decoded, data, mentioned)
	m[pkg] = decoded

	for _, name := range pkg.Scope().Names() {
		got := decoded.Scope().Lookup(name)
		if got == nil && !token.IsExported(name) {
			continue
		}
		if got, want := describe(got), describe(pkg.Scope().Lookup(name)); got != want {
			t.Errorf("decoded:\n%s\nwant:\n%s", got, want)
		}
	}
	return decoded
}

func describe(obj types.Object) string {
	text := fmt.Sprint(obj)
	switch obj := obj.(type) {
	case *types.Const:
		text += " = " + obj.Val().ExactString()
	case *types.TypeName:
		text += fmt.Sprint(" comparable: ", types.Comparable(obj.Type()))
		if iface, ok := obj.Type().Underlying().(*types.Interface); ok {
			text += fmt.Sprint(iface.IsComparable(), iface.IsMethodSet())
		}
		for _, t := range []types.Type{obj.Type(), types.NewPointer(obj.Type())} {
			for method := range types.NewMethodSet(t).Methods() {
				text += "\n\t" + method.Obj().String()
			}
		}
	}
	return strings.ReplaceAll(text, "interface{}", "any")
}

func check(t *testing.T, src string) *types.Package {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", "package p\n"+src, 0)
	if err != nil {
		t.Fatal(err)
	}
	cfg := types.Config{FakeImportC: true, Error: func(err error) {
		if !strings.Contains(src, "// invalid") {
			t.Error(err)
		}
	}}
	pkg, _ := cfg.Check("p", fset, []*ast.File{file}, nil)
	return pkg
}

func TestRoundTrip(t *testing.T) {
	for _, src := range []string{
		`const (B = true; S = "\xff"; I = -1 << 200; F = -1.0 / 3; Whole = 2.0; Huge = -1e5000; C = 1.5 - 2i; R = 'x'; T byte = 1)`,
		"type T struct { *T; hidden `a:\"b\"`; M map[rune][]chan<- [3]any }; type hidden func(...error) (n int)",
		`type A = *T; type T struct{ a A }`,
		`type A[P any] = *T[P]; type T[P any] struct{ a A[P]; b A[int] }; var V A[string]`,
		`type List[T interface{ Less(T) bool }] struct{ next *List[T] }; func (l *List[U]) Map(func(U)) List[U] { return *l }`,
		`func F[S ~[]E, E int | ~string](S, ...E) {}`,
		`type I[T any] interface{ error; get() T }; type J I[int]; type K comparable; type E error; var V interface{ M(J) }`,
		`import "C"; type Key C.int; type W struct{ h *C.window }; const K Key = C.KEY; const L = C.L; var A [C.N]int // invalid`,
		`type A = B; type B = A; type T struct{ T }; type U[P any] []P; var V U[int, int]; func (U) M(...Gone) {} // invalid`,
		`type I interface{ M(); M(); I }; func F[P P, Q Gone]() {}; func (Gone) M() {}; type S struct{ a, a int } // invalid`,
	} {
		mirror{}.copy(t, check(t, src))
	}
}

func TestStandardLibrary(t *testing.T) {
	pkgs, err := packages.Load(&packages.Config{Mode: packages.NeedTypes | packages.NeedImports | packages.NeedDeps},
		"net/http", "go/types", "log/slog", "math", "slices", "sync/atomic", "unique")
	if err != nil {
		t.Fatal(err)
	}
	m := mirror{}
	for _, p := range pkgs {
		if m.copy(t, p.Types).Scope().Len() == 0 {
			t.Errorf("%s is empty: %v", p, p.Errors)
		}
	}
}

func TestOnlyWhatImportersSeeCounts(t *testing.T) {
	const src = "type t struct{ n int }\nconst K = 1\nfunc F() t { return t{} }\nfunc helper() {}\n"
	before := Encode(check(t, src)).Data
	for _, tt := range []struct {
		old, new string
		same     bool
	}{
		{"return t{}", "\n\nreturn t{n: K}", true},
		{"type t", "// A comment.\n\ntype t", true},
		{"helper()", "other(int)", true},
		{"K = 1", "K = 2", false},
		{"n int", "n uint", false},
		{"func helper", "func (t) helper", false},
	} {
		if after := Encode(check(t, strings.Replace(src, tt.old, tt.new, 1))).Data; bytes.Equal(before, after) != tt.same {
			t.Errorf("%q for %q: the encoding is the same: %v", tt.new, tt.old, !tt.same)
		}
	}
}
