package lower

import (
	"cmp"
	"go/ast"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// Gameplay is all that the interpreter knows of a package's code that does not wire, tests aside.
type Gameplay struct {
	Writes []ir.Class // the variables that it may change after they are made
	Reads  []ir.Class // the package-level variables that it uses
	Calls  []string   // the methods that it may call, or have called, through an interface
}

// Gameplay sums up the effects of the code that does not wire.
func (u *Unit) Gameplay() Gameplay {
	var g Gameplay
	handed := map[types.Type]bool{}
	for _, s := range u.sources {
		if s.test {
			continue
		}
		summary := u.Effects.Of(s.node)
		if s.wires {
			// A pointer that it gives a library may have come from gameplay, and lead to a variable that is known by another name.
			g.Writes = append(g.Writes, writes(&effects.Summary{Handed: summary.Exposed}, nil, handed)...)
			continue
		}
		g.Writes = append(g.Writes, writes(summary, effects.Place.IsShared, handed)...)
		for _, a := range summary.Accesses {
			if isGlobal(a.Root) && u.Func(runtimeapi.NameOf(a.Root)) != nil {
				g.Reads = append(g.Reads, variableClass(a.Root))
			}
		}
		for _, method := range summary.Dispatches() {
			g.Calls = append(g.Calls, method.Name())
		}
		for _, t := range s.lent {
			holds(runtimeapi.Base(t), tableDepth, func(part types.Type) bool {
				if elem(part) != nil {
					g.Writes = append(g.Writes, containerClass(part))
				}
				return false
			})
			if generic, ok := runtimeapi.Base(t).(*types.Named); ok {
				for arg := range generic.TypeArgs().Types() { // its methods may assign a whole value of one
					g.Writes = append(g.Writes, elementClasses(types.NewPointer(arg))...)
				}
			}
		}
	}
	for _, s := range u.promoted { // a struct passes on the methods of an interface that it embeds
		if method := s.via.Obj().(*types.Func); !s.wires && !s.test && types.IsInterface(method.Signature().Recv().Type()) {
			g.Calls = append(g.Calls, method.Name())
		}
	}
	return Gameplay{set(g.Writes), set(g.Reads), set(g.Calls)}
}

func set[T cmp.Ordered](all []T) []T {
	slices.Sort(all)
	return slices.Compact(all)
}

func isGlobal(v *types.Var) bool { return v != nil && v.Kind() == types.PackageVar }

// maxHanded ends the walk in a generic type that does not compile because its instances never end.
const maxHanded = 100_000

// writes returns the classes of the variables that some code may write, among those that count.
// handed has the types whose exported parts have been returned before.
func writes(summary *effects.Summary, counts func(effects.Place) bool, handed map[types.Type]bool) (classes []ir.Class) {
	for _, a := range summary.Accesses {
		// A pointer to a struct leads only to writes that name its fields, or its type.
		lent := a.Use&effects.Lend != 0 && (a.Var() == nil || !isA[*types.Struct](a.Var().Type()))
		switch v := a.Var(); {
		case a.Use&(effects.Write|effects.Hand) == 0 && !lent || !counts(a.Place):
		case v != nil:
			classes = append(classes, variableClass(v))
		case len(a.Path) > 0:
			container := a.Path[len(a.Path)-1].Of
			if t := elem(container); t != nil && (!lent || !isA[*types.Struct](t)) {
				classes = append(classes, elementClasses(container)...)
			}
		}
	}
	for _, t := range summary.Lent {
		classes = append(classes, containerClass(t))
	}
	var reflected func(t types.Type)
	reflected = func(t types.Type) {
		if handed[t] || len(handed) > maxHanded {
			return
		}
		handed[t] = true
		for _, f := range runtimeapi.FieldsOf(t) {
			if f.Exported() || f.Embedded() {
				classes = append(classes, variableClass(f))
				reflected(f.Type())
			}
		}
		if isInterface(t) {
			classes = append(classes, ir.InterfaceClass(methodNames(t)))
		}
		if inner := elem(t); inner != nil {
			classes = append(classes, containerClass(t))
			reflected(inner)
		}
	}
	for _, t := range summary.Handed {
		reflected(t)
	}
	return classes
}

// changes reports whether any of the package's code may change a package-level
// variable, or what it refers to. Tests count only for their own variables.
func (u *Unit) changes(v *source) bool {
	return slices.ContainsFunc(v.users, func(user *source) bool {
		return user.test == v.test && user.node != v.node && slices.ContainsFunc(u.Effects.Reach(user.node), func(a effects.Access) bool {
			// Those who are given a list read it, but a pointer or a map is given for them to change.
			_, returned := a.In.(*ast.ReturnStmt)
			returned = returned && isA[*types.Slice](v.obj.Type())
			return a.Root == v.obj && a.Use&(effects.Write|effects.Lend|effects.Hand|effects.Share) != 0 && !returned
		})
	})
}

// Interfaces returns those through which any of the package's code, tests aside,
// may call a method with one of the given names, or have another package call it.
func (u *Unit) Interfaces(names []string) (all []types.Type) {
	for _, s := range u.sources {
		for iface, method := range u.Effects.Of(s.node).Dispatches() {
			if !s.test && slices.Contains(names, method.Name()) {
				all = append(all, iface)
			}
		}
	}
	return all
}

func variableClass(v *types.Var) ir.Class {
	if v = v.Origin(); v.IsField() {
		return ir.ClassOf(v.Id() + " " + string(typekey.Of(v.Type())))
	}
	return ir.ClassOf(string(runtimeapi.NameOf(v)))
}

// elementClasses returns the classes that are written with an element of a slice or a map, or with what a pointer points to.
func elementClasses(container types.Type) []ir.Class {
	return append(each(slices.Values(runtimeapi.FieldsOf(elem(container))), variableClass), containerClass(container))
}

func containerClass(t types.Type) ir.Class {
	t = core(t)
	switch container := t.(type) {
	case *types.Array:
		t = types.NewSlice(container.Elem()) // as a slice may be cut from it
	case *types.Pointer:
		t = types.NewPointer(container.Elem().Underlying()) // as one may be converted to another
	}
	return ir.ClassOf(string(typekey.Of(t)))
}
