package load

import (
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// withoutC turns cgo on, with a C compiler that always fails.
func withoutC(t *testing.T) {
	t.Setenv("CGO_ENABLED", "1")
	t.Setenv("CC", "false")
}

const binding = `
-- gl/gl.go --
package gl

// #include <no/such/header.h>
import "C"

type (
	Key    int
	Enum   C.GLenum
	Window struct{ handle *C.window }
	Event  C.struct_event
	Pair   struct{ A, B Enum }
)

const (
	KeyA, KeyB, KeyLast Key = C.KEY_A, C.KEY_B, C.KEY_LAST
	Version                 = int(C.VERSION)
)

func Open() *Window            { return &Window{C.open_window()} }
func (w *Window) Enable(Enum)  { C.enable(w.handle) }
func (e *Event) Kind() Enum    { return Enum(e.kind) }
func Default() Enum            { return 1 }
func Modes() []Enum            { return nil }
-- main.go --
package main

import "game/gl"

var held [gl.KeyLast + 1]bool

var names = map[gl.Key]string{gl.KeyA: "a", gl.KeyB: "b"}

var pair = gl.Pair{1, 2}

func modes() bool { return gl.Modes()[0] > 3 }

func version() bool { return gl.Version > 3 }

func open() *gl.Window { return gl.Open() }

func main() { open().Enable(4) }

` + stray

func TestCgoIsNotRun(t *testing.T) {
	withoutC(t)
	p := newProject(t, binding)
	p.expect(p.run(Config{}), "main.go:19:1 VXS0904")

	for _, tt := range []struct{ old, new, want string }{
		{"open().Enable(4)", "open().Enable(gl.Absent)", "main.go:17:32: undefined: gl.Absent"},
		{"return gl.Open()", "return gl.Open(), nil", "main.go:15:44: too many return values\n\thave (*gl.Window, nil)\n\twant (*gl.Window)"},
	} {
		p.replace("main.go", tt.old, tt.new)
		if o := p.run(Config{}); o.Err != tt.want {
			t.Errorf("error is %q, want %q", o.Err, tt.want)
		}
		p.replace("main.go", tt.new, tt.old)
	}
}

func TestNoCompilerInstalled(t *testing.T) {
	goCommand, err := exec.LookPath("go")
	if err != nil || runtime.GOOS == "windows" {
		t.Skip("needs a link to the go command")
	}
	p := newProject(t, binding)
	bin := t.TempDir()
	p.must(os.Symlink(goCommand, filepath.Join(bin, "go")))
	t.Setenv("PATH", bin)
	t.Setenv("CC", "")
	t.Setenv("CGO_ENABLED", "")
	p.expect(p.run(Config{}), "main.go:19:1 VXS0904")

	// A game that builds without cgo is checked as it is built.
	p.write("main.go", "//go:build !cgo\n\npackage main\n"+stray)
	p.expect(p.run(Config{}), "main.go:4:1 VXS0904")
}
