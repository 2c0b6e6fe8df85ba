package edit

import (
	"go/types"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/importpath"
	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

// A builder decides what a new constructor puts in each field. It goes by the
// field's type and by what the package does with the field.
type builder struct {
	*fix
	uses     effects.Fields
	self     types.Type   // the system
	services []*types.Var // the fields that become parameters
}

// parameter stands for the next of a builder's services, which are named last.
const parameter = "\x00"

// fields returns the elements of a literal of s.
func (b *builder) fields(s *types.Struct) (elements []string) {
	for field := range s.Fields() {
		switch {
		case field.Name() == "_":
		case field.Exported() || field.Pkg() == b.Pkg:
			if value := b.value(field, s == b.self.Underlying()); value != "" {
				elements = append(elements, field.Name()+": "+value)
			}
		case holds[*types.Map](field.Type()) || holds[*types.Chan](field.Type()):
			b.failed = true
		}
	}
	return elements
}

// value returns what a field starts as, or "" for its zero value. The fix fails if that will not
// do and no other can be guessed. An own field is the system's, and not that of a struct within it.
func (b *builder) value(field *types.Var, own bool) string {
	t, use := field.Type(), b.uses[field.Origin()]
	// The package reads the field, and will find in it only what is put there now.
	needed := use&(effects.Read|effects.Set) == effects.Read
	mayBeNil := !needed || use&effects.Test != 0

	// Within the system's state, only what this package declares and cannot do without is a service.
	if b.isService(field, use) && (own || !mayBeNil && field.Pkg() == b.Pkg) {
		// A registry has one service of a type, and a system is no service to itself.
		switch {
		case types.Identical(t, types.NewPointer(b.self)):
			b.require(mayBeNil)
		case slices.ContainsFunc(b.services, func(other *types.Var) bool { return types.Identical(other.Type(), t) }):
			b.require(!needed)
		default:
			b.services = append(b.services, field)
			return parameter
		}
		return ""
	}
	if use&effects.Set != 0 && use&effects.Test != 0 {
		return "" // nil means that it is yet to be filled
	}

	switch u := t.Underlying().(type) {
	case *types.Map:
		return b.spell(t) + "{}"
	case *types.Chan:
		// How much room a channel needs is for its author to say, unless it is only ever closed.
		if use&effects.Send == 0 && types.Identical(u.Elem(), new(types.Struct)) && b.Pkg.Scope().Lookup("make") == nil {
			return "make(" + b.spell(t) + ")"
		}
		b.require(!needed)
	case *types.Struct:
		return b.nested(t, u)
	case *types.Array:
		b.require(!needed || !holds[*types.Map](u))
	case *types.Slice:
		b.require(!needed || use&effects.Index == 0)
	case *types.Pointer, *types.Interface, *types.Signature:
		b.require(mayBeNil)
	}
	return ""
}

// nested returns what a struct that is part of the system starts as.
func (b *builder) nested(t types.Type, s *types.Struct) string {
	if named := runtimeapi.NamedOf(t); named != nil {
		pkg := named.Obj().Pkg()
		exposesMap := slices.ContainsFunc(runtimeapi.FieldsOf(s), func(f *types.Var) bool { return f.Exported() && holds[*types.Map](f.Type()) })
		if importpath.Standard(pkg.Path()) && !exposesMap || runtimeapi.InRuntime(pkg.Path()) {
			return "" // such as sync.Mutex and frame.After, whose zero values are ready
		}
		makers := slices.DeleteFunc(marker.MakersOf(named.Obj()), func(fn *types.Func) bool {
			return marker.RankOf(fn.Name(), "") == marker.Unranked || !fn.Exported() && pkg != b.Pkg || !marker.Serves(b.Fset, fn, named.Obj())
		})
		if len(makers) > 0 && (holds[*types.Map](s) || holds[*types.Chan](s) || holds[*types.Pointer](s)) {
			// Its author knows better what it needs.
			sig := makers[0].Signature()
			b.require(len(makers) == 1 && sig.Params().Len() == 0 && sig.Results().Len() == 1 && types.Identical(sig.Results().At(0).Type(), t))
			return b.qualifier(pkg.Path(), pkg.Name()) + makers[0].Name() + "()"
		}
	}
	if elements := b.fields(s); elements != nil {
		return b.spell(t) + "{" + strings.Join(elements, ", ") + "}"
	}
	return ""
}

// isService guesses whether a field is handed to its system, as against being
// its own state. In doubt it is: a service that nothing registers is reported,
// a field that starts wrong is not.
func (b *builder) isService(field *types.Var, use effects.Use) bool {
	switch t := types.Unalias(field.Type()).(type) {
	case *types.Signature:
		return true
	case *types.Interface:
		return !t.Empty()
	case *types.Pointer:
		return runtimeapi.NamedOf(t) != nil
	case *types.Chan:
		return t.Dir() != types.SendRecv // someone else has the other end
	case *types.Named:
		return t.Obj().Pkg() != nil && b.isNamedService(t, field, use)
	}
	return false
}

func (b *builder) isNamedService(t *types.Named, field *types.Var, use effects.Use) bool {
	switch t.Underlying().(type) {
	case *types.Interface, *types.Signature, *types.Pointer:
		return true
	}
	path := t.Obj().Pkg().Path()
	// go vet would object to passing one by value.
	holdsLock := slices.ContainsFunc(parts(t), func(part types.Type) bool { return runtimeapi.Method(part, "Lock") != nil })
	switch {
	case holdsLock, path == runtimeapi.Frame:
		return false
	case b.registered(t):
		return true
	case importpath.Standard(path), use&(effects.Set|effects.Changed) != 0, field.Embedded():
		return false
	}
	// A map that is read but never filled is someone else's table.
	return !holds[*types.Map](t) || use&effects.Read != 0
}

// registered reports whether the package uses t as the key of a service.
func (b *builder) registered(t types.Type) bool {
	for id, instance := range b.TypesInfo.Instances {
		if obj := b.TypesInfo.Uses[id]; obj != nil && obj.Pkg().Path() == runtimeapi.Service && types.Identical(instance.TypeArgs.At(0), t) {
			return true
		}
	}
	return false
}

// holds reports whether a value of type t is or contains a K.
func holds[K types.Type](t types.Type) bool { return slices.ContainsFunc(parts(t), effects.Is[K]) }

// parts returns t and the types of all that a value of it contains, without following pointers.
func parts(t types.Type) []types.Type {
	all := []types.Type{t}
	if array, ok := t.Underlying().(*types.Array); ok {
		return append(all, parts(array.Elem())...)
	}
	for _, field := range runtimeapi.FieldsOf(t) {
		all = append(all, parts(field.Type())...)
	}
	return all
}
