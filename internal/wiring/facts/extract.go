package facts

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/interp"
)

// An extractor fills in one package's result and record.
type extractor struct {
	*Result
	pass     *analysis.Pass
	files    []*ast.File // without the generated ones
	imported *View
	record   *Record
}

func (x *extractor) extract() {
	x.Source = x.newSource()
	x.Tracer = interp.NewTracer(x.Source)
	x.Traces = x.Tracer.TraceAll(x.Source.Entries())
	x.code()
	x.contracts()
	if !x.Reaches {
		return
	}
	x.record.Main = x.pass.Pkg.Name() == "main"
	x.systems()
	x.serviceShapes()
	x.cycles()
	x.lookups()
	for _, d := range x.Suppressions {
		if slices.ContainsFunc(d.Span.Checks, func(check string) bool { return strings.ContainsAny(check, "Vv*") }) {
			x.record.Ignores = append(x.record.Ignores, d.Span)
		}
	}
}

func (x *extractor) place(obj types.Object) place.Place {
	return place.Of(x.pass.Fset, x.record.Path, obj.Pos())
}

func (x *extractor) code() {
	r := x.record
	r.Funcs, r.Inits, r.Mentions, r.Filters = x.Source.Export(), x.Source.Inits(), x.Source.Mentions(), x.Source.filters
	for _, t := range x.Traces {
		if t.Compositions != nil && !t.Entry.InTest() {
			r.Builders = append(r.Builders, t.Entry.Name)
		}
	}
	r.Changes = x.Tracer.Changes()
	for _, name := range x.Source.written {
		r.Changes[name] |= interp.AnyTime
	}
	maps.DeleteFunc(r.Changes, func(name symbol.Name, _ interp.Change) bool {
		_, kept := r.search(name)
		return name.Package() == r.Path && !kept
	})
}

// contracts notes the DataContract methods that return an empty string. One that
// another type embeds may be a base for it to override, and is judged where it is used.
func (x *extractor) contracts() {
	var embedded map[string]bool
	for _, fn := range x.record.Funcs {
		if fn.Name.Last() != "DataContract" || fn.InTest() || x.Source.Object(fn.Name) == nil {
			continue
		}
		if !slices.Equal(x.Tracer.Trace(fn).Results, []interp.Text{{Known: true}}) {
			continue
		}
		if embedded == nil {
			embedded = map[string]bool{}
			for _, obj := range x.pass.TypesInfo.Defs {
				if field, ok := obj.(*types.Var); ok && field.Embedded() && !x.place(field).InTest() {
					embedded[field.Name()] = true
				}
			}
		}
		if !embedded[fn.Name.Receiver()] {
			x.record.Unnamed = append(x.record.Unnamed, fn.Name)
		}
	}
}

func (x *extractor) systems() {
	marked := map[*types.TypeName]*marker.Marked{}
	for _, m := range x.Declared.Marked {
		marked[m.Name] = m
	}
	for _, name := range x.Source.Types() {
		m, fields := marked[name], traits.Fields(name.Type())
		declared := m != nil && m.Constructor != nil && !m.Listed
		draws := runtimeapi.Draws(types.NewPointer(name.Type()))
		if !declared && (fields == nil && !draws || !runtimeapi.IsSystem(name.Type())) {
			continue
		}
		at := x.place(name)
		s := System{Type: typekey.Generic(name), File: at.File, Line: at.Line, Traits: traits.Of(fields), Draws: draws, ValueDraws: draws && runtimeapi.Draws(name.Type())}
		if declared {
			s.Constructor = x.constructor(m)
		}
		x.record.Systems = append(x.record.Systems, s)
	}
	slices.SortFunc(x.record.Systems, func(a, b System) int { return cmp.Compare(a.name(), b.name()) })
}

func (x *extractor) constructor(m *marker.Marked) *Constructor {
	at := x.place(m.Constructor)
	c := &Constructor{Name: m.Constructor.Name(), File: at.File, Line: at.Line}
	for _, param := range m.Needs() {
		c.Needs = append(c.Needs, x.service(param.Type()))
	}
	// The generated code, which is not read, calls it.
	if name := runtimeapi.NameOf(m.Constructor); x.Source.Wires(name) && !at.InTest() {
		x.record.Roots = append(x.record.Roots, name)
	}
	return c
}

// service returns the key of a service's type, whose shape it records.
func (x *extractor) service(t types.Type) typekey.Key {
	key := typekey.Of(t)
	if _, done := x.record.Shapes[key]; !done && key.Known() {
		if shape := shapeOf(t); shape != nil {
			if x.record.Shapes == nil {
				x.record.Shapes = map[typekey.Key]Shape{}
			}
			x.record.Shapes[key] = shape
		}
	}
	return key
}

// serviceShapes covers the types that are registered or asked for, directly or
// through a generic wrapper.
func (x *extractor) serviceShapes() {
	for id, instance := range x.pass.TypesInfo.Instances {
		fn, ok := x.pass.TypesInfo.Uses[id].(*types.Func)
		if !ok || fn.Pkg() == nil || fn.Pkg().Path() != runtimeapi.Service && !x.Source.Wires(runtimeapi.NameOf(fn)) {
			continue
		}
		if slices.ContainsFunc(x.files, func(f *ast.File) bool { return f.FileStart <= id.Pos() && id.Pos() < f.FileEnd }) {
			for t := range instance.TypeArgs.Types() {
				x.service(t)
			}
		}
	}
}

func (x *extractor) lookups() {
	traces := slices.DeleteFunc(slices.Clone(x.Traces), func(t *interp.Trace) bool { return t.Entry.InTest() })
	x.Lookups = interp.Find(x.Tracer, x.Source, traces, func(t *interp.Trace) []interp.Sighting[*interp.Lookup] {
		var seen []interp.Sighting[*interp.Lookup]
		// Range has no ok, so code that can do without a tag asks Tag first.
		checked := map[string]bool{}
		for _, l := range t.Lookups {
			checked[l.Name] = checked[l.Name] || l.Checked
		}
		for _, l := range t.Lookups {
			if !checked[l.Name] {
				seen = append(seen, interp.Sighting[*interp.Lookup]{Event: l.Event, Subject: string(l.Kind) + l.Name, Detail: l})
			}
		}
		return seen
	})
	x.Lookups = slices.DeleteFunc(x.Lookups, func(s interp.Sighting[*interp.Lookup]) bool { return s.Site == nil })
	for _, s := range x.Lookups {
		x.record.Lookups = append(x.record.Lookups, Lookup{
			Kind:  s.Detail.Kind,
			Name:  strconv.Quote(s.Detail.Name),
			In:    s.Site.In.Name,
			Place: s.Site.Place(),
		})
	}
}
