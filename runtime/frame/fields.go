package frame

import (
	"reflect"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/runtime/internal/typeof"
)

// InEarlyUpdate, as a blank field, puts a system in the phase [EarlyUpdate].
type InEarlyUpdate struct{}

// InInput, as a blank field, puts a system in the phase [Input].
type InInput struct{}

// InFixedUpdate, as a blank field, puts a system in the phase [FixedUpdate].
type InFixedUpdate struct{}

// InUpdate, as a blank field, puts a system in the phase [Update].
type InUpdate struct{}

// InAnimation, as a blank field, puts a system in the phase [Animation].
type InAnimation struct{}

// InLateUpdate, as a blank field, puts a system in the phase [LateUpdate].
type InLateUpdate struct{}

// InPreRender, as a blank field, puts a system in the phase [PreRender].
type InPreRender struct{}

// InRender, as a blank field, puts a system in the phase [Render].
type InRender struct{}

// InPostRender, as a blank field, puts a system in the phase [PostRender].
type InPostRender struct{}

// After, as a blank field, makes a system run after every system of type T or
// *T in its frame. It asks nothing if there is none, or if T's phase is earlier.
type After[T any] struct{ _ [0]*T }

// Before, as a blank field, makes a system run before every system of type T or
// *T in its frame. It asks nothing if there is none, or if T's phase is later.
type Before[T any] struct{ _ [0]*T }

// Reads, as a blank field, says that a system reads T. It changes no order:
// "vixvet frame" shows the readers and writers of a T that no edge orders.
type Reads[T any] struct{}

// Writes, as a blank field, says that a system changes T. See [Reads].
type Writes[T any] struct{}

// traits is what a type's fields say about its place in the frame.
type traits struct {
	phases        []order.Phase
	after, before []reflect.Type
}

var markerPackage = reflect.TypeFor[InUpdate]().PkgPath()

// traitsOf reads the fields of t and of the structs that it embeds. It goes
// breadth first, so a struct embedded twice counts at its shallower depth.
func traitsOf(t reflect.Type) traits {
	if t == nil || t.Kind() != reflect.Struct {
		return traits{}
	}
	var (
		found   traits
		phases  []order.PhaseField
		structs = []reflect.Type{t}
		depths  = []int{0}
	)
	for i := 0; i < len(structs); i++ {
		for n := range structs[i].NumField() {
			f := structs[i].Field(n)
			if f.Type.PkgPath() == markerPackage {
				name, _, _ := strings.Cut(f.Type.Name(), "[")
				if phase, ok := order.PhaseOfMarker(name); ok {
					phases = append(phases, order.PhaseField{Phase: phase, Depth: depths[i]})
				} else if name == "After" {
					found.after = append(found.after, edgeTarget(f.Type))
				} else if name == "Before" {
					found.before = append(found.before, edgeTarget(f.Type))
				}
			} else if inner := typeof.Named(f.Type); f.Anonymous && inner.Kind() == reflect.Struct && !slices.Contains(structs, inner) {
				structs, depths = append(structs, inner), append(depths, depths[i]+1)
			}
		}
	}
	found.phases = order.Named(phases)
	return found
}

// edgeTarget returns the T of an After[T] or Before[T]. Reflection cannot see
// type arguments, which is why those types have a field of type [0]*T.
func edgeTarget(edge reflect.Type) reflect.Type {
	return typeof.Named(edge.Field(0).Type.Elem().Elem())
}
