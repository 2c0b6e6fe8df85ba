package marker

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"testing"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// The fixtures cannot show this: it is the test variant that must agree with the other.
func TestTestFilesDoNotServeOtherTypes(t *testing.T) {
	fset := token.NewFileSet()
	var files []*ast.File
	for _, f := range [][2]string{
		{"a.go", `package frame
			type Tick struct{}

			//vixen:gamesystem
			type NoUpdate struct{}

			//vixen:gamesystem
			type NoNew struct{}
			func (NoNew) Update(Tick) error`},
		{"a_test.go", `package frame
			func (NoUpdate) Update(Tick) error
			func NewNoNew() NoNew

			//vixen:gamesystem
			type Probe struct{ NoUpdate }
			func NewProbe(a, b int, rest ...string) Probe`},
	} {
		file, err := parser.ParseFile(fset, f[0], f[1], parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, file)
	}
	info := &types.Info{Defs: map[*ast.Ident]types.Object{}}
	pkg, err := (&types.Config{IgnoreFuncBodies: true}).Check(runtimeapi.Frame, fset, files, info)
	if err != nil {
		t.Fatal(err)
	}
	marked := Read(fset, files, pkg, info).Marked
	for i, want := range []Refusal{NotSystem, NoConstructor, NotRefused} {
		if got := marked[i].Refusal; got != want {
			t.Errorf("%s has refusal %d, want %d", marked[i].Name.Name(), got, want)
		}
	}
	if needs := marked[2].Needs(); len(needs) != 2 {
		t.Errorf("Probe needs %v, want a and b", needs)
	}
}
