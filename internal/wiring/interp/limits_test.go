package interp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/internal/driver/load"
	"github.com/vixvet/vixvet/internal/test/gametest"
)

const prelude = `package main

import (
	"os"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/host"
)

var _ = os.Args

//lint:ignore VXS0905 not generated
//vixen:gamesystem
type S struct{}

func NewS() *S                      { return &S{} }
func (*S) Update(frame.Tick) error { return nil }

type Kernel struct{}

func (Kernel) Name() string                { return "Kernel" }
func (Kernel) Configure(*gameplay.Builder) {}

type Combat struct{}

func (Combat) Name() string                  { return "Combat" }
func (Combat) Configure(b *gameplay.Builder) { b.DependsOn(Kernel{}) }

type game struct{}

func (game) OnInitialise(app *host.App) error {
	setUp(app.Loop)
	return nil
}

func main() { host.Start(game{}) }
`

// lines repeats format, in which %[1]d counts from 0 and %[2]d from 1.
func lines(n int, format string) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, format+"\n", i, i+1)
	}
	return b.String()
}

// TestLimits has code that is large, or that never ends. Within the limits the
// mistake is found, and beyond them nothing false is said.
func TestLimits(t *testing.T) {
	const (
		mistake = "l.Add(NewS())"
		build   = "func setUp(*frame.Loop) { c := gameplay.NewConfig().Use(Combat{}); f0(c); c.Build() }\n"
	)
	tests := map[string]struct {
		source string
		want   []string
	}{
		"deep": {
			"func setUp(l *frame.Loop) { f0(l) }\n" + lines(1000, "func f%d(l *frame.Loop) { f%d(l) }") + "func f1000(l *frame.Loop) { " + mistake + " }",
			[]string{"VXS0901"},
		},
		"toodeep": {
			build + lines(6000, "func f%d(c *gameplay.Config) { f%d(c) }") + "func f6000(c *gameplay.Config) { c.Use(Kernel{}) }",
			nil,
		},
		"exponential": {
			build + lines(200, "func f%[1]d(c *gameplay.Config) { f%[2]d(c); f%[2]d(c) }") + "func f200(c *gameplay.Config) { if len(os.Args) > 1 { c.Use(Kernel{}) } }",
			nil,
		},
		"recursive": {
			"func setUp(l *frame.Loop) { if len(os.Args) > 1 { setUp(l); again(l) }; " + mistake + " }\nfunc again(l *frame.Loop) { setUp(l) }",
			[]string{"VXS0901"},
		},
		"endless": {
			"func setUp(l *frame.Loop) { " + mistake + "; f(l) }\nfunc f(l *frame.Loop) { f(l) }",
			[]string{"VXS0901"},
		},
		"recursivetypes": {
			`type node struct { next *node; kids []node; loop *frame.Loop; visit func(node) visitor }
			type visitor func(visitor, *frame.Loop) visitor
			func setUp(l *frame.Loop) { n := &node{loop: l}; n.next = n; n.kids = []node{*n}; println(n); keep = n; n.next.next.loop.Add(NewS()) }
			var keep any`,
			[]string{"VXS0901"},
		},
		"terrain": {
			`func setUp(l *frame.Loop) {
				var cells []int
				for x := range 1000 { for y := 0; y < 1000; y++ { for range 64 { cells = append(cells, x*y) } } }
				println(cells)
				` + mistake + " }",
			[]string{"VXS0901"},
		},
		"long": {
			"func setUp(l *frame.Loop) {\n" + lines(25_000, "if _, err := os.Stat(`%d`); err != nil { panic(%d) }\nl.Add(frame.Func(``, 0, nil))") + mistake + " }",
			[]string{"VXS0901"},
		},
		"wide": {
			"func setUp(l *frame.Loop) { " + mistake + " }\n" + lines(10_000, "func f%d(l *frame.Loop) {\n\tl.Add(frame.Func(`%d`, 0, nil))\n}\n"),
			[]string{"VXS0901"},
		},
	}

	dir := t.TempDir()
	t.Setenv("VIXVET_CACHE", "off")
	if err := gametest.WriteModule(dir, "game"); err != nil {
		t.Fatal(err)
	}
	for name, test := range tests {
		if err := os.Mkdir(filepath.Join(dir, name), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(filepath.Join(dir, name, "main.go"), []byte(prelude+test.source), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			result, err := load.Run(t.Context(), load.Config{Dir: dir}, "./"+name)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, f := range result.Packages[0].Findings {
				got = append(got, f.Code)
			}
			if !slices.Equal(got, test.want) {
				t.Errorf("got %v, want %v", result.Packages[0].Findings, test.want)
			}
		})
	}
}
