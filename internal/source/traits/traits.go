// Package traits reads the blank fields by which a system says its phase, its
// order and what it reads and writes. The runtime reads the same by reflection.
package traits

import (
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A Field is a field whose type is one of package frame's markers.
type Field struct {
	Marker string     // After, Before, Reads, Writes, or a phase such as InRender
	Target types.Type // the marker's type argument without a pointer, if it has one
	Depth  int        // how deep it is embedded
	Top    *types.Var // the field itself, or the one that embeds it
}

// Fields returns the marker fields of t and of the structs that it embeds, shallowest first.
func Fields(t types.Type) []Field {
	type level struct {
		typ   types.Type
		depth int
		top   *types.Var
	}
	var found []Field
	levels := []level{{typ: t}}
	for i := 0; i < len(levels); i++ {
		fields, ok := levels[i].typ.Underlying().(*types.Struct)
		if !ok {
			continue
		}
		for f := range fields.Fields() {
			top := levels[i].top
			if top == nil {
				top = f
			}
			if named, ok := types.Unalias(f.Type()).(*types.Named); ok && named.Obj().Pkg() != nil && named.Obj().Pkg().Path() == runtimeapi.Frame {
				marker := Field{Marker: named.Obj().Name(), Depth: levels[i].depth, Top: top}
				if named.TypeArgs().Len() == 1 {
					marker.Target = runtimeapi.Base(named.TypeArgs().At(0))
				}
				found = append(found, marker)
			} else if inner := runtimeapi.Base(f.Type()); f.Embedded() && levels[i].depth < maxDepth &&
				!slices.ContainsFunc(levels, func(l level) bool { return types.Identical(l.typ, inner) }) {
				levels = append(levels, level{inner, levels[i].depth + 1, top})
			}
		}
	}
	return found
}

// maxDepth ends the walk in a generic type that does not compile because its instances never end.
const maxDepth = 1000

// Traits is what a type's fields say, as plain data.
type Traits struct {
	Phases []order.Phase `json:"p,omitempty"` // more than one is a mistake
	After  []typekey.Key `json:"a,omitempty"`
	Before []typekey.Key `json:"b,omitempty"`
	Reads  []typekey.Key `json:"r,omitempty"`
	Writes []typekey.Key `json:"w,omitempty"`
}

// Of sums up fields.
func Of(fields []Field) Traits {
	var t Traits
	var phases []order.PhaseField
	lists := map[string]*[]typekey.Key{"After": &t.After, "Before": &t.Before, "Reads": &t.Reads, "Writes": &t.Writes}
	for _, f := range fields {
		if phase, ok := order.PhaseOfMarker(f.Marker); ok {
			phases = append(phases, order.PhaseField{Phase: phase, Depth: f.Depth})
		} else if list := lists[f.Marker]; list != nil && f.Target != nil {
			*list = append(*list, typekey.Of(f.Target))
		}
	}
	t.Phases = order.Named(phases)
	return t
}

// Fill returns the traits of an instance of a generic type.
func (t Traits) Fill(args map[typekey.Key]typekey.Key) Traits {
	for _, list := range []*[]typekey.Key{&t.After, &t.Before, &t.Reads, &t.Writes} {
		*list = slices.Clone(*list)
		for i, k := range *list {
			(*list)[i] = k.Fill(args).Base()
		}
	}
	return t
}

// Phase returns the phase in which a system runs unless a module gives it one.
func (t Traits) Phase() order.Phase {
	if len(t.Phases) == 0 {
		return order.Update
	}
	return t.Phases[0]
}

// Entry returns a system of the given type as the judge of order takes it.
func (t Traits) Entry(typ typekey.Key) order.System[typekey.Key] {
	return order.System[typekey.Key]{ID: typ, Name: typ.String(), Phase: t.Phase(), After: t.After, Before: t.Before}
}
