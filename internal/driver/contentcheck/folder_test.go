package contentcheck

import (
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/vixvet/vixvet/internal/judge/vxdef"
)

func TestEmbeddedIsWhatTheGoCommandEmbeds(t *testing.T) {
	tree := fstest.MapFS{"go.mod": {Data: []byte("module game\n\ngo 1.26\n")}, "a/mod/go.mod": {}, "a/.git/x.vxdef": {}}
	for _, name := range []string{"top", "a/x", "a/x y", "a/é", "a/_draft", "a/.hidden", "a/_old/x", "a/sub/x", "a/sub/_y", "a/mod/x", "a/aux/x", "b/x", "b/_y", "b/_d/x", "b/_d/_y"} {
		tree[name+".vxdef"] = &fstest.MapFile{}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, tree); err != nil {
		t.Skip("this file system refuses a name: ", err)
	}
	_ = os.Symlink("x.vxdef", filepath.Join(dir, "a", "link.vxdef")) // where there are links

	for _, patterns := range []string{"a", "all:a", "b/*", "*.vxdef a/sub a/s*/*.vxdef", "a/_draft.vxdef b"} {
		source := "package game\n\nimport \"embed\"\n\n//go:embed " + patterns + "\nvar files embed.FS\n"
		if err := os.WriteFile(filepath.Join(dir, "game.go"), []byte(source), 0o666); err != nil {
			t.Fatal(err)
		}
		list := exec.CommandContext(t.Context(), "go", "list", "-f", `{{join .EmbedFiles "\n"}}`)
		list.Dir, list.Stderr, list.Env = dir, t.Output(), append(os.Environ(), "GOWORK=off")
		out, err := list.Output()
		if err != nil {
			t.Fatal(err)
		}
		want := slices.DeleteFunc(strings.Split(string(out), "\n"), func(name string) bool { return !vxdef.IsContent(name) })
		got, _, err := embedded(dir, strings.Fields(patterns), ".")
		if slices.Sort(got.names); err != nil || !slices.Equal(got.names, want) {
			t.Errorf("%s: got %q, %v; want %q", patterns, got.names, err, want)
		}
	}

	if got, found, _ := embedded(dir, []string{"a"}, "a/sub"); !found || !slices.Equal(got.names, []string{"x.vxdef"}) {
		t.Errorf("below a/sub: %q, %t", got.names, found)
	}
	if _, found, _ := embedded(dir, []string{"a"}, "a/_old"); found {
		t.Error("a folder that is left out is found")
	}
}
