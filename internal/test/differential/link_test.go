package differential

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/internal/test/differential/games"
	"github.com/vixvet/vixvet/internal/test/gametest"
)

// Linking is most of the cost of a small game, so a batch is one executable,
// run once for each game. Two things stand in the way.
//
// A main package cannot be imported. Each is copied under another name to
// games/linked/gN, which sorts after the game's libraries as main would.
//
// Declarations are process-wide. The build adds a function to package frame,
// with which the driver drops those of the other games.

const linkedName = "linkedmain"

const keepSource = `package frame

import (
	"slices"
	"strings"
)

func KeepGame(dir string) {
	declared.list = slices.DeleteFunc(declared.list, func(r *recipe) bool {
		return !strings.Contains(r.system.PkgPath()+"/", "/"+dir+"/")
	})
}
`

const driverSource = `package main

import (
	"os"

	"github.com/vixvet/vixvet/runtime/frame"
%s)

var mains = map[string]func(){
%s}

func main() {
	frame.KeepGame(os.Args[1])
	mains[os.Args[1]]()
}
`

// A launcher returns the command that runs a game.
type launcher func(*trial) *exec.Cmd

// linkTogether builds the batch as one executable.
func (b *batch) linkTogether(t *testing.T) launcher {
	t.Helper()
	files := map[string]string{}
	var imports, mains strings.Builder
	for _, g := range b.trials {
		entries, err := os.ReadDir(filepath.Join(b.dir, g.Dir))
		must(t, err)
		for _, e := range entries {
			if !e.IsDir() {
				source, err := os.ReadFile(filepath.Join(b.dir, g.Dir, e.Name()))
				must(t, err)
				files["linked/"+g.Dir+"/"+e.Name()] = strings.Replace(string(source), "package main", "package "+linkedName, 1)
			}
		}
		files["linked/"+g.Dir+"/entry.go"] = "package " + linkedName + "\n\nfunc Main() { main() }\n"
		fmt.Fprintf(&imports, "\t%s \"%s/linked/%[1]s\"\n", g.Dir, games.Module)
		fmt.Fprintf(&mains, "\t%q: %[1]s.Main,\n", g.Dir)
	}
	overlay, err := json.Marshal(map[string]map[string]string{"Replace": {
		filepath.Join(gametest.Checkout(), "runtime", "frame", "keepgame.go"): filepath.Join(b.dir, "keepgame.txt"),
	}})
	must(t, err)
	files["overlay.json"], files["keepgame.txt"] = string(overlay), keepSource
	files["linked/main.go"] = fmt.Sprintf(driverSource, &imports, &mains)
	writeFiles(t, b.dir, files)

	bin := b.build(t, "-overlay=overlay.json", "./linked")
	must(t, os.RemoveAll(filepath.Join(b.dir, "linked"))) // it is not for vixvet to judge
	return func(g *trial) *exec.Cmd { return exec.CommandContext(t.Context(), filepath.Join(bin, "linked"), g.Dir) }
}

// linkAlone builds each game as its author would.
func (b *batch) linkAlone(t *testing.T) launcher {
	t.Helper()
	var mains []string
	for _, g := range b.trials {
		mains = append(mains, "./"+g.Dir)
	}
	bin := b.build(t, mains...)
	return func(g *trial) *exec.Cmd { return exec.CommandContext(t.Context(), filepath.Join(bin, g.Dir)) }
}

// build returns the folder that holds the executables.
func (b *batch) build(t *testing.T, args ...string) string {
	t.Helper()
	bin := t.TempDir()
	// With -trimpath, the build cache serves a game that was tried before in another folder.
	quickly := []string{"build", "-o", bin, "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-gcflags=" + games.Module + "/...=-N -l -dwarf=false"}
	cmd := exec.CommandContext(t.Context(), "go", append(quickly, args...)...)
	cmd.Dir = b.dir
	cmd.Env = append(cmd.Environ(), "GOGC=off") // each compiler is short-lived
	if out, err := cmd.CombinedOutput(); err != nil {
		t.Fatalf("go build: %v\n%s", err, out)
	}
	return bin
}
