package load

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/go/analysis/multichecker"

	"github.com/vixvet/vixvet/analyzers"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of TestRandomEdits")
	steps = flag.Int("edits", len(edits), "how many edits TestRandomEdits makes")
)

func TestMain(m *testing.M) {
	if os.Getenv("VIXVET_TEST_MULTICHECKER") != "" {
		multichecker.Main(analyzers.All()...)
	}
	os.Exit(m.Run())
}

// TestRandomEdits checks that the cache never changes an answer. After each edit,
// none of which moves a time stamp, a warm run must say what a run without the
// cache says, and what x/tools' own driver says.
func TestRandomEdits(t *testing.T) {
	g := &randomGame{project: newProject(t, ""), Rand: rand.New(rand.NewPCG(*seed, 0))}
	for range 3 {
		g.addPackage()
	}
	g.save()
	g.run(g.cfg)
	answers := make(map[string]bool)
	var order []int
	for step := range *steps {
		if len(order) == 0 {
			order = g.Perm(len(edits))
		}
		edit := edits[order[0]]
		order = order[1:]

		t.Logf("edit %d: %s", step, edit.name)
		edit.apply(g)
		g.save()
		if g.generates {
			g.generate(g.cfg)
		}

		// Now and then, what the cache knows of the edit comes from a narrower run.
		if g.IntN(3) == 0 {
			g.run(g.cfg, "./"+g.anyPackage().dir)
		}
		o := g.run(g.cfg)
		if o.Err != "" {
			t.Fatal(o.Err)
		}
		got := o.diagnostics()
		answers[strings.Join(got, "\n")] = true
		if testing.Short() {
			continue
		}
		if want := g.multichecker(); !slices.Equal(got, want) {
			t.Fatalf("vixvet says:\n%s\nmultichecker says:\n%s", strings.Join(got, "\n"), strings.Join(want, "\n"))
		}
	}
	if len(answers) < *steps/4 {
		t.Errorf("%d edits led to only %d different answers", *steps, len(answers))
	}
}

var edits = []struct {
	name  string
	apply func(*randomGame)
}{
	// These three keep the file's size too.
	{"respell a marker", func(g *randomGame) { s := g.anySystem(); s.misspelt = !s.misspelt }},
	{"need another service", func(g *randomGame) { s := g.anySystem(); s.needs = (s.needs + 1) % 3 }},
	{"register another service", func(g *randomGame) { p := g.anyPackage(); p.registers = (p.registers + 1) % 3 }},

	{"move every line", func(g *randomGame) { g.anySystem().blankLines++ }},
	{"suppress", func(g *randomGame) { s := g.anySystem(); s.suppressed = !s.suppressed }},
	{"constrain a file", func(g *randomGame) { s := g.anySystem(); s.tagged = !s.tagged }},
	{"change the tags", func(g *randomGame) { g.cfg.Tags = map[string]string{"": "extra"}[g.cfg.Tags] }},
	{"generate or not", func(g *randomGame) { g.generates = !g.generates }},
	{"add a file", func(g *randomGame) { g.addSystem(g.anyPackage(), ".go") }},
	{"add a test file", func(g *randomGame) { g.addSystem(g.anyPackage(), "_test.go") }},
	{"rename a file", func(g *randomGame) { g.anySystem().file = g.fresh("renamed") + ".go" }},
	{"remove a file", func(g *randomGame) {
		p := g.anyPackage()
		if p.systems = p.systems[1:]; len(p.systems) == 0 {
			g.addSystem(p, ".go")
		}
	}},
	{"add a package", (*randomGame).addPackage},
	{"rename a package", func(g *randomGame) { g.anyPackage().dir = g.fresh("moved/p") }},
	{"remove a package", func(g *randomGame) {
		i := g.IntN(len(g.packages))
		if g.packages = slices.Delete(g.packages, i, i+1); len(g.packages) < 2 {
			g.addPackage()
		}
	}},
	{"change an import", func(g *randomGame) { g.anyPackage().imports = g.anyPackage() }},
	{"link or unlink a package", func(g *randomGame) { p := g.anyPackage(); p.unlinked = !p.unlinked }},
	{"break the build and mend it", func(g *randomGame) {
		name := path.Join(g.packages[0].dir, "broken.go")
		g.write(name, []string{"package p\nfunc {", "package p\nvar _ Absent", "package p\nimport _ \"game/absent\""}[g.IntN(3)])
		if g.run(g.cfg).Err == "" {
			g.Error("no error")
		}
	}},
}

// A randomGame is a model of a game that compiles whatever its fields hold.
type randomGame struct {
	*project
	*rand.Rand
	cfg       Config
	generates bool
	packages  []*randomPackage
	names     int
}

type randomPackage struct {
	dir       string
	imports   *randomPackage // counts only if it comes earlier in the game
	registers int            // a service
	unlinked  bool           // main does not import it
	systems   []*randomSystem
}

type randomSystem struct {
	name, file                   string
	needs, blankLines            int
	misspelt, suppressed, tagged bool
}

func (g *randomGame) fresh(prefix string) string {
	g.names++
	return fmt.Sprintf("%s%03d", prefix, g.names)
}

func (g *randomGame) anyPackage() *randomPackage { return g.packages[g.IntN(len(g.packages))] }

func (g *randomGame) anySystem() *randomSystem {
	systems := g.anyPackage().systems
	return systems[g.IntN(len(systems))]
}

func (g *randomGame) addPackage() {
	p := &randomPackage{dir: g.fresh("p"), registers: g.IntN(3)}
	g.packages = append(g.packages, p)
	p.imports = g.anyPackage()
	g.addSystem(p, ".go")
	g.addSystem(p, ".go")
}

func (g *randomGame) addSystem(p *randomPackage, suffix string) {
	p.systems = append(p.systems, &randomSystem{name: g.fresh("System"), file: g.fresh("file") + suffix, needs: g.IntN(3)})
}

// save replaces all source on disk with the model's.
func (g *randomGame) save() {
	entries, err := os.ReadDir(g.dir)
	g.must(err)
	for _, e := range entries {
		if !strings.HasPrefix(e.Name(), "go.") {
			g.must(os.RemoveAll(g.path(e.Name())))
		}
	}
	g.write("core/core.go", "package core\ntype (Service0 struct{}; Service1 struct{}; Service2 struct{})")

	var imports, calls string
	for i, p := range g.packages {
		var dep, call string
		if slices.Contains(g.packages[:i], p.imports) {
			dep, call = fmt.Sprintf("dep %q", "game/"+p.imports.dir), "dep.Register(r)"
		}
		g.write(path.Join(p.dir, "register.go"), fmt.Sprintf(registerSource, dep, call, p.registers))
		for _, s := range p.systems {
			g.write(path.Join(p.dir, s.file), s.source())
		}
		if !p.unlinked {
			imports += fmt.Sprintf("import p%d %q\n", i, "game/"+p.dir)
			calls += fmt.Sprintf("p%d.Register(app.Services)\n", i)
		}
	}
	g.write("main.go", fmt.Sprintf(mainSource, imports, calls))
}

const mainSource = `package main
import "github.com/vixvet/vixvet/runtime/host"
%s
type game struct{}
func (game) OnInitialise(app *host.App) error {
	%s
	return nil
}
func main() { _, _ = host.Start(game{}) }
`

const registerSource = `package p
import ("github.com/vixvet/vixvet/runtime/service"; "game/core"; %s)
func Register(r *service.Registry) {
	%s
	service.Add(r, &core.Service%d{})
}
`

func (s *randomSystem) source() string {
	either := func(cond bool, yes, no string) string { return map[bool]string{true: yes, false: no}[cond] }
	return fmt.Sprintf(`%s

package p
import ("github.com/vixvet/vixvet/runtime/frame"; "game/core")
%s
%s
//vixen:%s
type %s struct{}
func New%[5]s(*core.Service%d) *%[5]s { return &%[5]s{} }
func (*%[5]s) Update(frame.Tick) error { return nil }
`, either(s.tagged, "//go:build extra", ""), strings.Repeat("\n", s.blankLines),
		either(s.suppressed, "//lint:ignore VXS09* on purpose", ""), either(s.misspelt, "gamesystme", "gamesystem"), s.name, s.needs)
}

// diagnostics returns the findings as multichecker words them, sorted.
func (o outcome) diagnostics() []string {
	var lines []string
	for _, p := range o.Packages {
		for _, f := range p.Findings {
			lines = append(lines, fmt.Sprintf("%s:%d:%d: %s", f.File, f.Start.Line, f.Start.Column, f.Message))
		}
	}
	slices.Sort(lines)
	return lines
}

func (g *randomGame) multichecker() []string {
	self, err := os.Executable()
	g.must(err)
	cmd := exec.Command(self, "-json", "./...")
	cmd.Dir, cmd.Stderr = g.dir, os.Stderr
	cmd.Env = append(os.Environ(), "GODEBUG=goindex=0", "PWD="+g.dir, "VIXVET_TEST_MULTICHECKER=1", "GOFLAGS=-tags="+g.cfg.Tags)
	out, err := cmd.Output()
	g.must(err)

	var byPackage map[string]map[string][]struct{ Posn, Message string }
	g.must(json.Unmarshal(out, &byPackage))
	lines := make(map[string]bool) // test variants repeat them
	for _, byAnalyzer := range byPackage {
		for _, diagnostics := range byAnalyzer {
			for _, d := range diagnostics {
				lines[d.Posn+": "+d.Message] = true
			}
		}
	}
	return slices.Sorted(maps.Keys(lines))
}
