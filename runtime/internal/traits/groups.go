package traits

import "reflect"

// Targets is the types that the edges of a frame name. The zero value is empty.
type Targets struct {
	named      map[reflect.Type]bool
	interfaces []reflect.Type
}

// Add records the targets of some edges.
func (ts *Targets) Add(targets []reflect.Type) {
	for _, target := range targets {
		if ts.named[target] {
			continue
		}
		if ts.named == nil {
			ts.named = map[reflect.Type]bool{}
		}
		ts.named[target] = true
		if target.Kind() == reflect.Interface {
			ts.interfaces = append(ts.interfaces, target)
		}
	}
}

// Groups returns the targets that are groups with the given system as a member:
// the structs without an Update that it embeds, and the interfaces that it or a
// pointer to it implements.
func (ts *Targets) Groups(system reflect.Type, embeds []reflect.Type) []reflect.Type {
	var groups []reflect.Type
	for _, t := range embeds {
		if ts.named[t] && !hasUpdate(t) {
			groups = append(groups, t)
		}
	}
	for _, t := range ts.interfaces {
		if reflect.PointerTo(system).Implements(t) {
			groups = append(groups, t)
		}
	}
	return groups
}

func hasUpdate(t reflect.Type) bool {
	_, ok := reflect.PointerTo(t).MethodByName("Update")
	return ok
}
