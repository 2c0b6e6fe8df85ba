package hint

import (
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	want := Key{"*life.Grid", "Grid", "game/life"}
	candidates := []Candidate{
		{Key: Key{"life.Grid", "Grid", "game/life"}, Place: "main.go:3", SameBase: true},
		{Key: Key{"*a.Map", "Map", "game/a"}, Implements: true},
		{Key: Key{"*b.Map", "Map", "game/b"}, Implements: true},
		{Key: Key{"life.Terrain", "Terrain", "game/life"}, ImplementedBy: true},
		{Key: Key{"*old.Grid", "Grid", "game/old"}},
		{Key: Key{Text: "[]int"}},
	}
	const static = ", but the key is the static type: "
	// Each turn drops the closest candidate.
	for i, test := range []struct {
		only bool
		text string
	}{
		{true, "life.Grid is registered at main.go:3, but a pointer and a value are different keys"},
		{false, "*a.Map is registered and implements *life.Grid" + static + "use service.Add[*life.Grid]"},
		{true, "*b.Map is registered and implements *life.Grid" + static + "use service.Add[*life.Grid]"},
		{true, "life.Terrain is registered and *life.Grid implements it" + static + "ask for life.Terrain"},
		{true, `*old.Grid is registered, but that is another type, declared in "game/old"`},
		{false, ""},
	} {
		rest := slices.Clone(candidates[i:])
		for range 2 {
			m, ok := Nearest(want, rest)
			if m.Text != test.text || m.Only != test.only || ok != (test.text != "") || ok && rest[m.Index] != candidates[i] {
				t.Errorf("among %v: got %+v, %t; want %+v", rest, m, ok, test)
			}
			slices.Reverse(rest)
		}
	}
}
