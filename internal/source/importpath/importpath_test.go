package importpath_test

import (
	"testing"

	"github.com/vixvet/vixvet/internal/source/importpath"
)

func TestUsualName(t *testing.T) {
	for path, want := range map[string]string{
		"fmt": "fmt", "game/level_2": "level_2", "x/ebiten/v2": "ebiten", "x/yaml.v3": "yaml", "x/go-yaml": "yaml",
		"v2": "v2", "x/v": "v", "x/vec3": "vec3", "x/3d-math": "d", "x/größe": "größe", "": "",
	} {
		if got := importpath.UsualName(path); got != want {
			t.Errorf("UsualName(%q) = %q, want %q", path, got, want)
		}
	}
}
