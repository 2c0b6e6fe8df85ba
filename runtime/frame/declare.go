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
	list   []*recipe
	sorted bool
	byType map[reflect.Type]*recipe
}

// Declare records the constructor of a marked type. It is for the files that
// "vixvet gen" writes, and since those are committed, its signature and
// meaning never change. They call it from an init, once for each system:
//
//	frame.Declare(func(p service.Provider) (*Restock, error) {
//		return NewRestock(service.Must[*Warehouse](p), service.Must[Prices](p)), nil
//	}, reflect.TypeFor[*Warehouse](), reflect.TypeFor[Prices]())
//
// T is the constructor's first result as written, Restock or *Restock. A value
// is moved to the heap if Update, Draw or Close needs a pointer receiver, which
// is why T is not constrained to [System]. requires lists the types of the
// constructor's parameters in order, without a variadic tail; create is called
// only with a provider that has them all.
func Declare[T any](create func(service.Provider) (T, error), requires ...reflect.Type) {
	r := newRecipe(create, requires)
	r.sortKey = sortKey(r.system)
	declared.Lock()
	defer declared.Unlock()
	if declared.byType == nil {
		declared.byType = map[reflect.Type]*recipe{}
	}
	declared.list, declared.sorted = append(declared.list, r), false
	declared.byType[r.system] = r
}

// Declared returns the marked systems of every package linked into the program:
// by package path, with main last, and then by type name. Packages declare
// their systems as they are initialised, so the list is complete once main starts.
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
