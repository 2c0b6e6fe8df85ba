package gameplay

import (
	"reflect"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/internal/placed"
	"github.com/vixvet/vixvet/runtime/service"
)

// A Composition is a set of modules that fit together. It never changes, so it
// is safe for concurrent use.
//
// Its modules are in order: dependencies first, and otherwise by name, as are
// modules that need each other. Its lists follow that order, and within a
// module the order of declaration.
type Composition struct {
	values      []Module
	modules     []compose.Module[reflect.Type] // parallel to values
	layout      *Layout
	systems     []SystemInfo
	definitions []DefinitionInfo
	byAlias     map[string]reflect.Type
}

// SystemInfo describes a system of a [Composition].
type SystemInfo struct {
	Module      string // the name of the module that brought it
	Phase       frame.Phase
	Declaration frame.Declaration
}

// DefinitionInfo describes a definition type of a [Composition].
type DefinitionInfo struct {
	Module string // the name of the module that brought it
	Alias  string
	Type   reflect.Type // never a pointer
}

func newComposition(parts []part) *Composition {
	c := &Composition{layout: &Layout{byName: map[string]*stat{}}, byAlias: map[string]reflect.Type{}}
	for _, p := range parts {
		m := p.module
		c.values, c.modules = append(c.values, p.value), append(c.modules, m)
		for _, s := range m.Stats {
			c.layout.add(m.Name, s)
		}
		for i, s := range m.Systems {
			c.systems = append(c.systems, SystemInfo{m.Name, frame.Phase(s.Phase), p.systems[i]})
		}
		for _, d := range m.Definitions {
			c.definitions = append(c.definitions, DefinitionInfo{m.Name, d.Alias, d.ID})
			c.byAlias[d.Alias] = d.ID
		}
	}
	return c
}

// Modules returns the values that were passed to [Config.Use], in the composition's order.
func (c *Composition) Modules() []Module { return slices.Clone(c.values) }

// Attributes returns the layout of the stats that the modules declare.
func (c *Composition) Attributes() *Layout { return c.layout }

// Systems lists the modules' systems, in the order that they are added to a loop.
func (c *Composition) Systems() []SystemInfo { return slices.Clone(c.systems) }

// Definitions lists the modules' definition types.
func (c *Composition) Definitions() []DefinitionInfo { return slices.Clone(c.definitions) }

// NewDefinition returns a pointer to a new zero value of the definition type
// that has the given alias, for a decoder to fill, and whether there is such a type.
func (c *Composition) NewDefinition(alias string) (Definition, bool) {
	t, ok := c.byAlias[alias]
	if !ok {
		return nil, false
	}
	return newDefinition(t), true
}

// AddSystems builds the modules' systems from p and adds them to a bare loop,
// each in the phase that its module gave. It registers nothing, so add
// [Composition.Attributes] to p if they need it. Under a host, call
// App.Compose instead, which does both.
func (c *Composition) AddSystems(loop *frame.Loop, p service.Provider) frame.Activation {
	var all frame.Activation
	for _, s := range c.systems {
		a := loop.AddEach(placed.In{Provider: p, Phase: order.Phase(s.Phase)}, s.Declaration)
		all.Running, all.Missing = append(all.Running, a.Running...), append(all.Missing, a.Missing...)
	}
	return all
}

// String returns the whole report: what each module brought, which modules it
// needs, and which need it. "vixvet modules" prints the same from source.
func (c *Composition) String() string { return compose.Report(c.modules) }
