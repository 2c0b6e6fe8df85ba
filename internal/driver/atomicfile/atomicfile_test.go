package atomicfile

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

var before = map[string]string{"changed": "old", "removed": "old", "same": "same"}

// folder makes the current directory a new one that holds the files in before.
func folder(t *testing.T) {
	t.Chdir(t.TempDir())
	for name, text := range before {
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func changes(more ...Change) []Change {
	return append([]Change{
		{Path: "changed", Data: []byte("new")},
		{Path: "created", Data: []byte("new")},
		{Path: "removed", Remove: true},
		{Path: "never-there", Remove: true},
		{Path: "same", Data: []byte("same")},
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
	old, err := os.Stat("same")
	must(t, err)
	must(t, Apply(t.Context(), changes()))
	holds(t, map[string]string{"changed": "new", "created": "new", "same": "same"})
	if now, err := os.Stat("same"); err != nil || !os.SameFile(old, now) || !now.ModTime().Equal(old.ModTime()) {
		t.Errorf("an unchanged file was rewritten (%v)", err)
	}
}

func TestModeAndLinkAreKept(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix modes and unprivileged links")
	}
	folder(t)
	must(t, os.Chmod("changed", 0o767))
	must(t, os.Symlink("changed", "link"))
	must(t, Apply(t.Context(), []Change{{Path: "link", Data: []byte("new")}}))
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
		"while renaming": {Change{Path: "removed", Remove: true}, "cannot remove removed: "},
	} {
		t.Run(name, func(t *testing.T) {
			folder(t)
			if err := Apply(t.Context(), changes(test.last)); err == nil || !strings.HasPrefix(err.Error(), test.want) {
				t.Errorf("got error %v, want %s...", err, test.want)
			}
			holds(t, before)
		})
	}
}

func TestReadOnlyFileIsRefused(t *testing.T) {
	folder(t)
	must(t, os.Chmod("same", 0o444))
	must(t, Apply(t.Context(), []Change{{Path: "same", Data: []byte("same")}}))
	if err := Apply(t.Context(), changes(Change{Path: "same", Data: []byte("x")})); err == nil || !strings.Contains(err.Error(), "read-only") {
		t.Errorf("got error %v", err)
	}
	holds(t, before)
}

func TestCancellationChangesNothing(t *testing.T) {
	folder(t)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := Apply(ctx, changes()); !errors.Is(err, context.Canceled) {
		t.Errorf("got error %v", err)
	}
	holds(t, before)
}
