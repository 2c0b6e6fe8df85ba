package frame

import (
	"cmp"
	"reflect"
	"slices"
	"strings"
	"sync"

	"github.com/vixvet/vixvet/runtime/service"
)

// declared holds what generated code has declared.
var declared struct {
	sync.Mutex
	list   []*recipe // without the listed systems
	sorted bool
	byType map[reflect.Type]*recipe
}

// Declare records the constructor of a type marked //vixen:gamesystem. It is for
// the files that "vixvet gen" writes, and since those are committed, its
// signature and meaning never change. They call it from an init, once for each
// system:
//
//	frame.Declare(func(p service.Provider) (*Restock, error) {
//		return NewRestock(service.Must[*Warehouse](p), service.Must[Prices](p)), nil
//	}, reflect.TypeFor[*Warehouse](), reflect.TypeFor[Prices]())
//
// T is the constructor's first result as written, Restock or *Restock. A value
// is moved to the heap if a method that the loop calls has a pointer receiver,
// which is why T is not constrained to [System]. requires lists the types of the
// constructor's parameters in order, without a variadic tail; create is called
// only with a provider that has them all.
func Declare[T any](create func(service.Provider) (T, error), requires ...reflect.Type) {
	declare(newRecipe(create, requires), false)
}

// DeclareListed is like [Declare] for a type marked //vixen:system. [Of] finds
// the constructor, but the type is not among [Declared].
func DeclareListed[T any](create func(service.Provider) (T, error), requires ...reflect.Type) {
	declare(newRecipe(create, requires), true)
}

func declare(r *recipe, listed bool) {
	declared.Lock()
	defer declared.Unlock()
	if declared.byType == nil {
		declared.byType = map[reflect.Type]*recipe{}
	}
	declared.byType[r.system] = r
	if !listed {
		r.sortKey = sortKey(r.system)
		declared.list, declared.sorted = append(declared.list, r), false
	}
}

// Declared returns the systems marked //vixen:gamesystem in every package linked
// into the program: by package path, with main last, and then by type name.
// Packages declare their systems as they are initialised, so the list is
// complete once main starts.
func Declared() []Declaration {
	declared.Lock()
	defer declared.Unlock()
	if !declared.sorted {
		slices.SortStableFunc(declared.list, func(a, b *recipe) int { return cmp.Compare(a.sortKey, b.sortKey) })
		declared.sorted = true
	}
	list := make([]Declaration, len(declared.list))
	for i, r := range declared.list {
		list[i] = Declaration{system: r.system}
	}
	return list
}

func declaredRecipe(t reflect.Type) *recipe {
	declared.Lock()
	defer declared.Unlock()
	return declared.byType[t]
}

// sortKey orders types as [Declared] does. It knows main by name, since under
// "go test" that package has an ordinary import path.
func sortKey(t reflect.Type) string {
	group := "0"
	if strings.HasPrefix(t.String(), "main.") {
		group = "1"
	}
	return group + t.PkgPath() + "\x00" + t.Name()
}
