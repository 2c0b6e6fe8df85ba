package atomicfile

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
)

var before = map[string]string{"changed": "old", "removed": "old", "same": "same"}

// here is the module that [folder] makes.
var here = Area{Modules: []string{".."}}

// folder makes the current directory one within a new module. It holds the files in before.
func folder(t *testing.T) {
	root := t.TempDir()
	put(t, filepath.Join(root, "go.mod"), "module game")
	for name, text := range before {
		put(t, filepath.Join(root, "pkg", name), text)
	}
	t.Chdir(filepath.Join(root, "pkg"))
}

func put(t *testing.T, name, text string) {
	t.Helper()
	must(t, os.MkdirAll(filepath.Dir(name), 0o777))
	must(t, os.WriteFile(name, []byte(text), 0o644))
}

func changes(more ...Change) []Change {
	return append([]Change{
		{Path: "changed", Old: []byte("old"), Data: []byte("new")},
		{Path: "created", Data: []byte("new")},
		{Path: "removed", Old: []byte("old"), Remove: true},
	}, more...)
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func holds(t *testing.T, want map[string]string) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	got := map[string]string{}
	for _, e := range entries {
		data, err := os.ReadFile(e.Name())
		must(t, err)
		got[e.Name()] = string(data)
	}
	if !maps.Equal(got, want) {
		t.Errorf("the folder holds %v, want %v", got, want)
	}
}

func TestApply(t *testing.T) {
	folder(t)
	must(t, here.Apply(t.Context(), changes()))
	holds(t, map[string]string{"changed": "new", "created": "new", "same": "same"})
	must(t, here.Undo(changes()))
	holds(t, before)
}

func TestModeAndLinkAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and unprivileged links")
	}
	folder(t)
	must(t, os.Chmod("changed", 0o767))
	must(t, os.Symlink("changed", "link"))
	must(t, here.Apply(t.Context(), []Change{{Path: "link", Old: []byte("old"), Data: []byte("new")}}))
	holds(t, map[string]string{"changed": "new", "link": "new", "removed": "old", "same": "same"})
	if info, err := os.Stat("changed"); err != nil || info.Mode() != 0o767 {
		t.Errorf("the mode is %v (%v), want 0767", info, err)
	}
}

func TestFailureChangesNothing(t *testing.T) {
	for name, test := range map[string]struct {
		last Change
		want string
	}{
		"while staging": {Change{Path: filepath.Join("no", "folder"), Data: []byte("x")}, "cannot write " + filepath.Join("no", "folder") + ": "},
		// The second removal finds the file gone, after all the others were renamed.
		"while renaming": {Change{Path: "removed", Old: []byte("old"), Remove: true}, "cannot remove removed: "},
	} {
		t.Run(name, func(t *testing.T) {
			folder(t)
			if err := here.Apply(t.Context(), changes(test.last)); err == nil || !strings.HasPrefix(err.Error(), test.want) {
				t.Errorf("got error %v, want %s...", err, test.want)
			}
			holds(t, before)
		})
	}
}

func TestReadOnlyFileIsRefused(t *testing.T) {
	folder(t)
	must(t, os.Chmod("same", 0o444))
	if err := here.Apply(t.Context(), changes(Change{Path: "same", Old: []byte("same"), Data: []byte("x")})); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got error %v", err)
	}
	holds(t, before)
}

func TestCancellationChangesNothing(t *testing.T) {
	folder(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := here.Apply(ctx, changes()); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
	holds(t, before)
}

// saving is a context that calls save once Apply has staged its last change.
type saving struct {
	context.Context
	left *int
	save func()
}

func (s saving) Err() error {
	if *s.left--; *s.left == 0 {
		s.save()
	}
	return nil
}

func TestSaveIsKept(t *testing.T) {
	for _, name := range []string{"changed", "created", "removed"} {
		for _, text := range []string{"mine", "", "(deleted)"} {
			for _, staged := range []int{0, len(changes())} {
				want := maps.Clone(before)
				want[name] = text
				save := func() { put(t, name, text) }
				if text == "(deleted)" {
					delete(want, name)
					save = func() { must(t, os.Remove(name)) }
				}
				if maps.Equal(want, before) {
					continue
				}
				if folder(t); staged == 0 {
					save()
				}
				if err := here.Apply(saving{context.Background(), &staged, save}, changes()); !errors.Is(err, ErrChanged) {
					t.Errorf("with %s saved as %q, the error is %v", name, text, err)
				}
				holds(t, want)
			}
		}
	}
}

func TestUndoKeepsASave(t *testing.T) {
	folder(t)
	must(t, here.Apply(t.Context(), changes()))
	put(t, "created", "mine")
	if err := here.Undo(changes()); !errors.Is(err, ErrNotUndone) || !strings.Contains(err.Error(), "created") {
		t.Errorf("got error %v", err)
	}
	holds(t, map[string]string{"changed": "old", "created": "mine", "removed": "old", "same": "same"})
}

func TestArea(t *testing.T) {
	root := t.TempDir()
	t.Chdir(root)
	area := Area{Modules: []string{filepath.Join(root, "game")}, ModCache: filepath.Join(root, "game", ".mod")}
	for _, module := range []string{"game", "game/nested", "other"} {
		put(t, module+"/go.mod", "module m")
	}
	for name, want := range map[string]string{
		"game/a.go":                 "",
		"game/npc/vendor/a.go":      "",
		"game/vendor/lib/a.go":      "in a vendor folder",
		"game/.mod/lib@v1.0.0/a.go": "in the module cache",
		"game/nested/a.go":          "outside them",
		"other/a.go":                "outside them",
		"a.go":                      "outside them",
	} {
		put(t, name, "old")
		paths := []string{name}
		if runtime.GOOS != "windows" {
			links, err := os.MkdirTemp("game", "")
			must(t, err)
			must(t, os.Symlink(filepath.Join(root, name), links+"/file.go"))
			must(t, os.Symlink(filepath.Join(root, filepath.Dir(name)), links+"/folder"))
			paths = append(paths, links+"/file.go", links+"/folder/a.go")
		}
		for _, path := range paths {
			tries := []Change{{Path: path, Old: []byte("old"), Data: []byte("old")}}
			if filepath.Base(path) == "a.go" {
				tries = append(tries, Change{Path: path, Old: []byte("old"), Remove: true}, Change{Path: path + ".new", Data: []byte("new")})
			}
			for _, c := range tries {
				switch err := area.Apply(t.Context(), []Change{c}); {
				case want == "":
					must(t, cmp.Or(err, area.Undo([]Change{c})))
				case !errors.Is(err, ErrOutside) || !strings.HasSuffix(err.Error(), want):
					t.Errorf("%s, reached as %s: got error %v, want ...%s", name, c.Path, err, want)
				}
			}
		}
	}
}

func TestHardLinkKeepsItsContents(t *testing.T) {
	folder(t)
	must(t, os.Link("changed", "snapshot"))
	must(t, here.Apply(t.Context(), changes()[:1]))
	holds(t, map[string]string{"changed": "new", "snapshot": "old", "removed": "old", "same": "same"})
}

func TestSweep(t *testing.T) {
	folder(t)
	ended := exec.Command(os.Args[0], "-test.run=^$")
	must(t, ended.Run())
	named := func(pid int, rest string) string { return fmt.Sprintf(".vixvet-%d-%s.tmp", pid, rest) }

	want := maps.Clone(before)
	for _, kept := range []string{named(os.Getppid(), "LIVE"), ".vixvet-notes.txt", "notes.tmp"} {
		put(t, kept, "")
		want[kept] = ""
	}
	reused := named(os.Getppid(), "OLD")
	for _, name := range []string{named(ended.ProcessState.Pid(), "KILLED"), reused, temporary("."), ".vixvet-NOID.tmp"} {
		put(t, name, "")
	}
	must(t, os.Chtimes(reused, time.Time{}, time.Now().Add(-time.Hour)))

	Area{}.Sweep([]string{"."})
	if _, err := os.Stat(reused); err != nil {
		t.Errorf("a folder outside the area was swept: %v", err)
	}
	here.Sweep([]string{".", "absent"})
	holds(t, want)
}
