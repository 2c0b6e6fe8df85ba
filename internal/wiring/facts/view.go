package facts

import (
	"cmp"
	"go/types"
	"maps"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/access"
	"github.com/vixvet/vixvet/internal/source/importpath"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/suppress"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A View looks things up in an [Index], and is the code that package model follows. It is for one goroutine.
type View struct {
	index  *Index
	shares map[string]*share

	// Worked out on demand.
	records       []*Record
	declared      []*traits.System
	writes, reads map[ir.Class]bool
	calls         map[string]bool
	shapes        map[typekey.Key]typekey.Shape
	imports       map[string]map[string]bool
}

// View returns a view of x, which may be nil.
func (x *Index) View() *View {
	x = cmp.Or(x, new(Index))
	return &View{index: x, shares: x.shares(), imports: map[string]map[string]bool{}}
}

// Own returns the record of the package whose index this is a view of.
func (v *View) Own() *Record {
	if v.index.own == nil {
		return &noRecord
	}
	return v.index.Record()
}

var noRecord Record

// Record returns the record of a package, which is empty if there is none.
func (v *View) Record(path string) *Record {
	if s := v.shares[path]; s != nil {
		return s.record()
	}
	return &noRecord
}

// Records returns the records of the package and of all that it imports, by path.
func (v *View) Records() []*Record {
	if v.records == nil {
		for _, path := range slices.Sorted(maps.Keys(v.shares)) {
			v.records = append(v.records, v.Record(path))
		}
	}
	return v.records
}

// Declared returns the declared systems in the order that a host adds them: by package, with main last, and then by name.
func (v *View) Declared() []*traits.System {
	if v.declared == nil {
		v.declared = []*traits.System{}
		for _, main := range []bool{false, true} {
			for _, r := range v.Records() {
				for i := range r.Systems {
					if r.Main == main && r.Systems[i].Declared() {
						v.declared = append(v.declared, &r.Systems[i])
					}
				}
			}
		}
	}
	return v.declared
}

func (r *Record) search(name symbol.Name) (int, bool) {
	return slices.BinarySearchFunc(r.Funcs, name, func(f *ir.Func, name symbol.Name) int { return cmp.Compare(f.Name, name) })
}

// Func returns the code with the given name, or nil if it was not kept.
func (v *View) Func(name symbol.Name) *ir.Func {
	r := v.Record(name.Package())
	if i, ok := r.search(name); ok {
		return r.Funcs[i]
	}
	return nil
}

// Methods returns the kept methods of the named type t or *t.
func (v *View) Methods(t typekey.Key) []*ir.Func {
	prefix := symbol.MethodOf(t, "")
	r := v.Record(prefix.Package())
	start, _ := r.search(prefix)
	end := start
	for end < len(r.Funcs) && strings.HasPrefix(string(r.Funcs[end].Name), string(prefix)) {
		end++
	}
	return r.Funcs[start:end]
}

// MethodsCalled returns the wiring methods that have one of some names, of all types but those of tests.
func (v *View) MethodsCalled(names ...string) (methods []*ir.Func) {
	for _, r := range v.Records() {
		for _, fn := range r.Funcs {
			if fn.Wires && slices.Contains(names, fn.Name.Last()) && fn.Name.Receiver() != "" && !fn.InTest() {
				methods = append(methods, fn)
			}
		}
	}
	return methods
}

// System returns what is known of the system of type t, or nil.
func (v *View) System(t typekey.Key) *traits.System {
	path, name := t.Origin()
	systems := v.Record(path).Systems
	i, ok := slices.BinarySearchFunc(systems, name, func(s traits.System, name string) int { return cmp.Compare(nameOf(&s), name) })
	if !ok {
		return nil
	}
	s := &systems[i]
	if params, args := s.Type.Args(), t.Args(); len(args) > 0 && len(params) == len(args) {
		instance, bound := *s, (&ir.Func{TypeParams: params}).Bind(args)
		instance.Type, instance.Traits, instance.Embeds = t, s.Fill(bound), nil
		for _, group := range s.Embeds {
			instance.Embeds = append(instance.Embeds, group.Fill(bound))
		}
		return &instance
	}
	return s
}

// FuncKey returns the key by which a package-level function goes as a system.
func (v *View) FuncKey(fn symbol.Name) typekey.Key {
	return typekey.Named(fn.Package(), cmp.Or(v.Record(fn.Package()).Name, importpath.UsualName(fn.Package())), fn.Member())
}

func nameOf(s *traits.System) string {
	_, name := s.Type.Origin()
	return name
}

// Shape returns the method set of t, if some package has noted it. For an instance of a generic type it may be that of the origin.
func (v *View) Shape(t typekey.Key) (typekey.Shape, bool) {
	path, _ := t.Base().Origin()
	if shape, ok := v.Record(path).Shapes[t]; ok {
		return shape, true
	}
	if v.shapes == nil {
		v.shapes = map[typekey.Key]typekey.Shape{}
		for _, r := range v.Records() {
			for key, shape := range r.Shapes {
				v.shapes[key] = shape
				if key.Base().Args() != nil && !key.Known() {
					v.shapes[originOf(key)] = shape
				}
			}
		}
	}
	shape, ok := v.shapes[t]
	if !ok && t.Base().Args() != nil {
		shape, ok = v.shapes[originOf(t)]
	}
	return shape, ok
}

// originOf cuts the type arguments from a key.
func originOf(t typekey.Key) typekey.Key {
	origin, _, _ := strings.Cut(string(t), "[")
	return typekey.Key(origin)
}

// Nilable reports whether the zero value of t is certainly nil.
func (v *View) Nilable(t typekey.Key) bool {
	for _, prefix := range []string{"*", "func(", "map[", "[]", "chan", "<-chan"} {
		if strings.HasPrefix(string(t), prefix) {
			return true
		}
	}
	return t.IsInterface() || v.Underlying(t) != ""
}

// Underlying returns the underlying type of a service's named type, if its zero value is nil, and otherwise "".
func (v *View) Underlying(t typekey.Key) typekey.Key {
	for _, r := range v.Records() {
		if under, ok := r.Underlying[t]; ok {
			return under
		}
		for open, under := range r.Underlying {
			if !open.Known() && t.Fits(open) { // as a generic function has it
				return under
			}
		}
	}
	return ""
}

// IsGame reports whether a package has a record, and so a summary of its gameplay.
func (v *View) IsGame(path string) bool { return v.shares[path] != nil }

func (v *View) sumUpGameplay() {
	if v.writes != nil {
		return
	}
	v.writes, v.reads, v.calls = map[ir.Class]bool{}, map[ir.Class]bool{}, map[string]bool{}
	for _, r := range v.Records() {
		for _, class := range r.Gameplay.Writes {
			v.writes[class] = true
		}
		for _, class := range r.Gameplay.Reads {
			v.reads[class] = true
		}
		for _, method := range r.Gameplay.Calls {
			v.calls[method] = true
		}
	}
}

// Writes reports whether any package's gameplay may write variables of a class.
func (v *View) Writes(class ir.Class) bool { v.sumUpGameplay(); return v.writes[class] }

// Reads reports whether any package's gameplay uses the package-level variable of a class.
func (v *View) Reads(class ir.Class) bool { v.sumUpGameplay(); return v.reads[class] }

// Calls reports whether any package's gameplay may call a method of this name through an interface.
func (v *View) Calls(method string) bool { v.sumUpGameplay(); return v.calls[method] }

// Inits returns the wiring code that runs before main: imports first, and otherwise by path.
func (v *View) Inits() []symbol.Name {
	records := slices.DeleteFunc(slices.Clone(v.Records()), func(r *Record) bool { return r.Inits == nil })
	slices.SortStableFunc(records, func(a, b *Record) int { return cmp.Compare(a.Depth, b.Depth) })
	var inits []symbol.Name
	for _, r := range records {
		inits = append(inits, r.Inits...)
	}
	return inits
}

// Imports reports whether one package imports another, directly or not.
func (v *View) Imports(from, to string) bool {
	all := v.imports[from]
	if all == nil {
		all = map[string]bool{}
		for todo := []string{from}; len(todo) > 0; todo = todo[1:] {
			for _, path := range v.Record(todo[0]).Imports {
				if !all[path] {
					all[path], todo = true, append(todo, path)
				}
			}
		}
		v.imports[from] = all
	}
	return all[to]
}

// Hiding returns the suppressions that hide a finding with this code about what stands at some places.
func (v *View) Hiding(code string, places ...place.Place) (uses []suppress.Use) {
	for _, at := range places {
		for _, span := range v.Record(at.Package).Ignores {
			if span.HidesAbout(code, at) {
				uses = append(uses, span.Use(at.Package, code))
			}
		}
	}
	return uses
}

// Link returns what follows accesses through the package and all that it imports. For certain, see [access.Link].
func (v *View) Link(certain bool) *access.Program {
	paths := []string{v.Own().Path}
	if !certain {
		paths = slices.Sorted(maps.Keys(v.shares))
	}
	graphOf := func(path string) (*access.Graph, string) {
		if r := v.Record(path); r.Access != nil {
			return r.Access(), r.Module
		}
		return new(access.Graph), ""
	}
	return access.Link(graphOf, func(fn symbol.Name) bool { return v.System(v.FuncKey(fn)) != nil }, certain, paths...)
}

// IsPure reports whether fn only makes a declaration, or is the constructor of a marked type that changes nothing.
func (v *View) IsPure(fn *types.Func) bool {
	name := runtimeapi.NameOf(fn)
	row, _ := runtimeapi.Lookup(name)
	return row.Effect.Declares() || slices.ContainsFunc(v.Record(name.Package()).Systems, func(s traits.System) bool {
		return s.Constructor != nil && s.Constructor.Name == name && s.Constructor.Pure
	})
}
