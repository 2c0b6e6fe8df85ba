package facts

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/importpath"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A View looks things up in an [Index]. It is for one goroutine.
type View struct {
	index   *Index
	direct  map[string]*share
	all     map[string]*share // made only when the direct imports have no answer
	records []*Record
	changes map[symbol.Name]interp.Change

	passesForStandard bool
}

// View returns a view of x, which may be nil.
func (x *Index) View() *View {
	v := &View{index: cmp.Or(x, new(Index)), direct: map[string]*share{}}
	for _, x := range append(slices.Clip(v.index.imports), v.index) {
		if x.own != nil {
			v.direct[x.own.path] = x.own
			v.passesForStandard = v.passesForStandard || importpath.Standard(x.own.path)
		}
	}
	return v
}

func (v *View) shares() map[string]*share {
	if v.all == nil {
		v.all = v.index.shares()
	}
	return v.all
}

var noRecord Record

// Record returns the record of a package, which is empty if there is none.
func (v *View) Record(path string) *Record {
	s := v.direct[path]
	// Most paths that are asked for are standard ones, unless the module is called "image" or the like.
	if s == nil && (v.passesForStandard || !importpath.Standard(path)) {
		s = v.shares()[path]
	}
	if s == nil {
		return &noRecord
	}
	return s.record()
}

// Records returns the records of the package and of all that it imports, by path.
func (v *View) Records() []*Record {
	if v.records == nil {
		for _, path := range slices.Sorted(maps.Keys(v.shares())) {
			v.records = append(v.records, v.all[path].record())
		}
	}
	return v.records
}

// Declared returns the declared systems, by package path and then by name.
func (v *View) Declared() []*System {
	var declared []*System
	for _, r := range v.Records() {
		for i := range r.Systems {
			if r.Systems[i].Declared() {
				declared = append(declared, &r.Systems[i])
			}
		}
	}
	return declared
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

// Methods returns the kept methods of the named type t.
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

// System returns what is known of the system of type t, or nil if it is not
// marked and has no traits.
func (v *View) System(t typekey.Key) *System {
	path, name := t.Origin()
	systems := v.Record(path).Systems
	i, ok := slices.BinarySearchFunc(systems, name, func(s System, name string) int { return cmp.Compare(s.name(), name) })
	if !ok {
		return nil
	}
	s := systems[i]
	if params, args := s.Type.Args(), t.Args(); len(args) > 0 && len(params) == len(args) {
		s.Type, s.Traits = t, s.Fill((&ir.Func{TypeParams: params}).Bind(args))
	}
	return &s
}

func (s *System) name() string {
	_, name := s.Type.Origin()
	return name
}

// Initializers returns the wiring code that runs before main, by package, imports first.
func (v *View) Initializers() [][]symbol.Name {
	records := slices.DeleteFunc(slices.Clone(v.Records()), func(r *Record) bool { return r.Inits == nil })
	slices.SortStableFunc(records, func(a, b *Record) int { return cmp.Compare(v.all[a.Path].depth, v.all[b.Path].depth) })
	var inits [][]symbol.Name
	for _, r := range records {
		inits = append(inits, r.Inits)
	}
	return inits
}

// Changes reports how any of the packages may change a package-level variable.
func (v *View) Changes(name symbol.Name) interp.Change {
	if v.changes == nil {
		v.changes = map[symbol.Name]interp.Change{}
		for _, r := range v.Records() {
			for name, change := range r.Changes {
				v.changes[name] |= change
			}
		}
	}
	return v.changes[name]
}

// Filters reports whether any of the packages calls host.Only.
func (v *View) Filters(*ir.Func) bool {
	return slices.ContainsFunc(v.Records(), func(r *Record) bool { return r.Filters })
}

// Ignored reports whether a suppression at p hides findings with this code about what stands there.
func (v *View) Ignored(code string, p place.Place) bool {
	for _, span := range v.Record(p.Package).Ignores {
		if span.HidesAbout(code, p) {
			return true
		}
	}
	return false
}
