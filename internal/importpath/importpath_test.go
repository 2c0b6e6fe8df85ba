package importpath

import "testing"

func Test(t *testing.T) {
	for _, test := range []struct {
		path, name string
		standard   bool
	}{
		{"time", "time", true},
		{"math/rand/v2", "rand", true},
		{"game/time", "time", false},
		{"github.com/hajimehoshi/ebiten/v2", "ebiten", false},
		{"gopkg.in/yaml.v3", "yaml", false},
		{"example.com/go-sdl2", "sdl2", false},
		{"example.com/2d", "d", false},
	} {
		if name, standard := UsualName(test.path), Standard(test.path); name != test.name || standard != test.standard {
			t.Errorf("%s has name %q and standard %t", test.path, name, standard)
		}
	}
}
