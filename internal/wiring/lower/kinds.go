package lower

import (
	"go/types"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// wiringTypes are the runtime's types through which a game is put together.
var wiringTypes = map[string]map[string]bool{
	runtimeapi.Service:  {"Registry": true, "Provider": true},
	runtimeapi.Frame:    {"Loop": true, "System": true, "Declaration": true, "Activation": true},
	runtimeapi.Host:     {"App": true, "Game": true, "Contribution": true, "Option": true},
	runtimeapi.Gameplay: {"Config": true, "Builder": true, "Composition": true, "Module": true, "Definition": true, "AttributeOption": true},
}

// carries reports whether t is a wiring type or a module, or a container or
// function of such. It does not look into structs: code that gets at a field
// mentions the field, which has a type of its own.
func (u *Unit) carries(t types.Type) bool {
	switch t := types.Unalias(t).(type) {
	case *types.Named:
		yes, seen := u.carriers[t]
		if !seen {
			u.carriers[t] = false // for now, in case t refers to itself
			yes = u.namedCarries(t)
			u.carriers[t] = yes
		}
		return yes
	case *types.Map:
		return u.carries(t.Key()) || u.carries(t.Elem())
	case interface{ Elem() types.Type }:
		return u.carries(t.Elem())
	case *types.Signature:
		for _, tuple := range [...]*types.Tuple{t.Params(), t.Results()} {
			for v := range tuple.Variables() {
				if u.carries(v.Type()) {
					return true
				}
			}
		}
	case *types.Interface:
		for m := range t.Methods() {
			if u.carries(m.Type()) {
				return true
			}
		}
		return runtimeapi.IsSystem(t)
	case *types.TypeParam:
		return u.carries(t.Constraint())
	}
	return false
}

func (u *Unit) namedCarries(t *types.Named) bool {
	for arg := range t.TypeArgs().Types() {
		if u.carries(arg) {
			return true
		}
	}
	if pkg := t.Obj().Pkg(); pkg == nil || runtimeapi.InRuntime(pkg.Path()) {
		return pkg != nil && wiringTypes[pkg.Path()][t.Obj().Name()]
	}
	if t.TypeArgs().Len() > 0 {
		// The origin, since instances can go on for ever.
		return u.carries(t.Origin())
	}
	return runtimeapi.IsModule(t) || u.carries(t.Underlying())
}

// handsOn reports whether t is a function that takes a struct with a wiring type
// in it. A call of such a value may be of wiring code, though it names none.
func (u *Unit) handsOn(t types.Type) bool {
	if sig, ok := t.Underlying().(*types.Signature); ok {
		for param := range sig.Params().Variables() {
			if u.leadsToWiring(param.Type()) {
				return true
			}
		}
	}
	return false
}

// leadsToWiring reports whether t, or what it points to, has a wiring type in it.
func (u *Unit) leadsToWiring(t types.Type) bool {
	if ptr, ok := t.Underlying().(*types.Pointer); ok {
		t = ptr.Elem()
	}
	return holds(t, tableDepth, u.carries)
}

// holds reports whether is holds for t or for a part of it, within a few levels
// of containers and structs.
func holds(t types.Type, depth int, is func(types.Type) bool) bool {
	if is(t) {
		return true
	}
	if depth == 0 {
		return false
	}
	switch t := t.Underlying().(type) {
	case *types.Map:
		return holds(t.Key(), depth-1, is) || holds(t.Elem(), depth-1, is)
	case *types.Slice, *types.Array:
		return holds(t.(interface{ Elem() types.Type }).Elem(), depth-1, is)
	case *types.Struct:
		for f := range t.Fields() {
			if holds(f.Type(), depth-1, is) {
				return true
			}
		}
	}
	return false
}

const tableDepth = 4

// holdsNames reports whether t is a string, or a table that has strings in it.
func holdsNames(t types.Type) bool {
	return holds(t, tableDepth, func(t types.Type) bool { return isBasic(t, types.IsString) })
}

// refers reports whether a copy of a value of type t may share memory with the original.
func refers(t types.Type) bool {
	switch t := t.Underlying().(type) {
	case *types.Basic:
		return false
	case *types.Array:
		return refers(t.Elem())
	case *types.Struct:
		for f := range t.Fields() {
			if refers(f.Type()) {
				return true
			}
		}
		return false
	}
	return true
}

func isBasic(t types.Type, info types.BasicInfo) bool {
	basic, ok := t.Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}

func isA[T types.Type](t types.Type) bool {
	_, ok := t.Underlying().(T)
	return ok
}

// isInterface is false for a type parameter, unlike [types.IsInterface].
func isInterface(t types.Type) bool {
	_, param := types.Unalias(t).(*types.TypeParam)
	return !param && types.IsInterface(t)
}
