package load

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestOutline(t *testing.T) {
	got := outline([]byte("package p\n\nfunc f() int {\n\treturn '}'\n}\n\nvar v = [...]int{\n\t1,\n}\nvar w = []int{\n\t1,\n}"))
	if want := "package p\n\nfunc f() int {\n\n}\n\nvar v = [...]int{\n\t1,\n}\nvar w = []int{\n\n}"; string(got) != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func FuzzOutline(f *testing.F) {
	for _, decls := range []string{
		"func f() struct {\n\tx int\n} {\n\tpanic(0)\n}\ntype T int",
		"func f() interface {\n\tM()\n} {\n\treturn nil\n}",
		"func f() struct /* */ {\n\tx int\n} {\n\tpanic(0)\n}",
		"func f[T interface {\n\t~int\n}](x T) {\n\t_ = x\n}",
		"func asm()\ntype T struct {\n\tx int\n}",
		"func asm(); var v = [...]int{\n1,\n}",
		"func asm() /*\n*/ var v = [...]int{\n1,\n}",
		"func f() {\n\t_ = `\n}\n` + \"\\\"}\" // }\n\t/* } */ _ = 1 / '\\''\n}\nconst c = 1",
		"func f() {\r\n\tprintln()\r\n}\r\ntype T int\r\n",
		"func f() {\n//line other.y:40\n\tprintln()\n}\ntype T int",
		"func f() { println() }; type T int",
		"var v = [...]func(){\nfunc () {\n},\n}",
		"var v =\nfunc () int {\n\treturn 1\n}()",
		"var v = [...]struct {\n\tx int\n}{\n\t{1},\n}",
		"var v, w = []int{\n1,\n}, [...]int{\n1,\n}",
		"var v struct {\n\tx int\n}",
		"func f() {\n\t_ = \"",
	} {
		f.Add([]byte("package p\n" + decls))
	}
	own, _ := filepath.Glob("*.go")
	for _, name := range own {
		src, err := os.ReadFile(name)
		if err != nil {
			f.Fatal(err)
		}
		f.Add(src)
	}
	f.Fuzz(func(t *testing.T, src []byte) {
		got, gotErr := declarations(outline(src))
		if want, err := declarations(src); err == nil && (gotErr != nil || !slices.Equal(got, want)) {
			t.Errorf("outline changes the declarations (%v):\n%s\nwant:\n%s", gotErr, strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	})
}

// declarations lists the nodes that can bear on a declaration's type, with their positions.
func declarations(src []byte) ([]string, error) {
	fset := token.NewFileSet()
	file, err := parser.ParseFile(fset, "p.go", src, parser.SkipObjectResolution)
	var nodes []string
	ast.Inspect(file, func(n ast.Node) bool {
		if n != nil {
			nodes = append(nodes, fmt.Sprintf("%T %v", n, fset.Position(n.Pos())))
		}
		if lit, ok := n.(*ast.CompositeLit); ok {
			if array, ok := lit.Type.(*ast.ArrayType); !ok || types.ExprString(array.Len) != "..." {
				lit.Elts = nil
			}
		}
		_, body := n.(*ast.BlockStmt)
		return !body
	})
	return nodes, err
}
