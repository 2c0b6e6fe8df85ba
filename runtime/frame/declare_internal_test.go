package frame

import (
	"reflect"
	"slices"
	"testing"
)

// A typeIn poses as a type of a package that this test cannot import.
type typeIn struct {
	reflect.Type
	path, pkg, name string
}

func (t typeIn) PkgPath() string { return t.path }
func (t typeIn) Name() string    { return t.name }
func (t typeIn) String() string  { return t.pkg + "." + t.name }

func TestDeclaredOrderIsByPathWithMainLastThenByName(t *testing.T) {
	var keys []string
	for _, system := range []typeIn{
		{path: "game/ai", pkg: "zai", name: "Plan"},
		{path: "game/ai", pkg: "zai", name: "Think"},
		{path: "game/ai/path", pkg: "path", name: "Find"},
		{path: "zoo/maintain", pkg: "maintain", name: "Feed"},
		{path: "game", pkg: "main", name: "Aim"},
	} {
		keys = append(keys, sortKey(system))
	}
	if !slices.IsSorted(keys) {
		t.Errorf("out of order: %q", keys)
	}
}
