package facts

import (
	"bytes"
	"cmp"
	"go/types"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// systems notes each type that is a system or is marked as one, and the methods of each that wiring may assert on.
func (x *extractor) systems() {
	marked := map[*types.TypeName]*marker.Marked{}
	for _, m := range x.Declared.Marked {
		marked[m.Name] = m
	}
	x.functions()
	for _, name := range x.Source.Types() {
		key, t := typekey.Generic(name), name.Type().(*types.Named)
		if x.Source.Matters(t) {
			x.shape(key, t)
			x.service(t)
			x.shape(key.Pointer(), types.NewPointer(t))
		}
		m := marked[name]
		if m == nil && (types.IsInterface(t) || !runtimeapi.IsSystem(t)) {
			continue
		}
		s, fields := x.addSystem(key, name), traits.Fields(t)
		s.Traits, s.Embeds, s.Hooks = traits.Of(fields), traits.Embeds(t), traits.Hooks(x.pass, t)
		for _, f := range runtimeapi.FieldsOf(t) {
			if f.Embedded() && runtimeapi.IsSystem(f.Type()) {
				x.record.Embedded = append(x.record.Embedded, typekey.Of(f.Type()).Base())
			}
		}
		for _, kind := range []string{"After", "Before"} {
			for _, f := range fields {
				if f.Marker == kind && f.Target != nil {
					s.Edges = append(s.Edges, x.edge(s, f))
				}
			}
		}
		switch {
		case m != nil:
			s.Marker, s.Constructor = traits.GameSystem, x.constructor(m)
			if m.Listed() {
				s.Marker = traits.Listed
			}
		case slices.ContainsFunc(x.Declared.Strays, func(stray marker.Stray) bool { return stray.Name == name.Name() || stray.Name == "" }):
			s.Marker = traits.Misspelt
		}
	}
	slices.SortFunc(x.record.Systems, func(a, b traits.System) int { return cmp.Compare(nameOf(&a), nameOf(&b)) })
}

// addSystem notes the system that obj declares. The caller fills it in before it adds another.
func (x *extractor) addSystem(key typekey.Key, obj types.Object) *traits.System {
	at := x.Source.PlaceOf(obj)
	x.record.Systems = append(x.record.Systems, traits.System{Type: key, Module: at.Module, File: at.File, Pos: at.Pos})
	return &x.record.Systems[len(x.record.Systems)-1]
}

// functions notes each function that is marked or meant to be, and those of any package that this one refers to.
func (x *extractor) functions() {
	own := map[types.Object]bool{}
	add := func(fn types.Object, mark traits.Marker) *traits.System {
		s := x.addSystem(typekey.Named(x.record.Path, x.record.Name, fn.Name()), fn)
		s.Func, s.Marker, own[fn] = true, mark, true
		return s
	}
	for _, m := range x.Declared.Marked {
		if m.Func == nil {
			continue
		}
		s := add(m.Func, traits.Listed)
		s.Constructor = x.constructor(m)
		if screen := m.Screen(); screen != nil {
			s.Hooks = []traits.Hook{{Name: s.Constructor.Name, File: s.File, Pos: s.Pos, Signature: m.Func.Name(), Screen: typekey.Of(screen)}}
		}
	}
	for _, stray := range x.Declared.Strays {
		if fn, ok := x.pass.Pkg.Scope().Lookup(stray.Name).(*types.Func); ok && !own[fn] {
			add(fn, traits.Misspelt)
		}
	}
	for _, fn := range x.Source.Uses() {
		if name := runtimeapi.NameOf(fn); own[fn] || x.imported.System(x.imported.FuncKey(name)) != nil {
			x.record.Mentions = append(x.record.Mentions, name)
		}
	}
	slices.Sort(x.record.Mentions)
}

// edge returns where an edge of a system stands.
func (x *extractor) edge(system *traits.System, f traits.Field) place.Pos {
	if types.IsInterface(f.Target) {
		x.shape(typekey.Of(f.Target), f.Target)
	} else if !runtimeapi.IsSystem(f.Target) && !traits.IsGroup(f.Target) {
		x.record.Astray = append(x.record.Astray, typekey.Of(f.Target))
	}
	if f.Top.Pkg() == x.pass.Pkg {
		if at := x.Source.PlaceOf(f.Top); at.File == system.File && at.Line >= system.Pos.Line {
			return at.Pos
		}
	}
	return system.Pos // type T Other
}

func (x *extractor) constructor(m *marker.Marked) *traits.Constructor {
	if m.Constructor == nil {
		return nil
	}
	at := x.Source.PlaceOf(m.Constructor)
	c := &traits.Constructor{Name: runtimeapi.NameOf(m.Constructor), File: at.File, Pos: at.Pos, Ungenerated: !x.generates(m.Constructor)}
	if m.Func != nil {
		c.Ticks = m.Ticks()
	} else if body := x.Source.Effects.Body(m.Constructor); body != nil {
		c.ByValue = types.Identical(m.Constructor.Signature().Results().At(0).Type(), m.Name.Type())
		c.Pure = x.Source.Effects.IsPure(body, x.imported.IsPure)
	}
	for _, param := range m.Needs() {
		c.Needs = append(c.Needs, x.service(param.Type()))
	}
	return c
}

// generates reports whether a generated file names a constructor. It goes by
// their text, since the vixvet command loads them as if they were empty.
func (x *extractor) generates(constructor *types.Func) bool {
	if x.generated == nil {
		x.generated = map[string]bool{}
		for _, file := range x.pass.Files {
			if name := x.pass.Fset.File(file.FileStart).Name(); marker.IsGenerated(name) && !strings.HasSuffix(name, "_test.go") {
				text, _ := x.pass.ReadFile(name) // the driver has just read it
				for word := range bytes.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune("(), \t", r) }) {
					x.generated[string(word)] = true
				}
			}
		}
	}
	return x.generated[constructor.Name()]
}
