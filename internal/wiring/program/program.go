// Package program answers questions about a whole program, from the facts of
// its main package: what it reaches, registers, runs and composes.
package program

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A Program is a main package with all that it links, tests aside.
type Program struct {
	*facts.View
	Path string

	main   *ir.Func
	tracer *interp.Tracer
	live   *reach // all that may run
}

// Load returns the program whose main package has the facts x, or nil if that is
// no main package or has nothing to do with the runtime.
func Load(x *facts.Index) *Program {
	if x == nil {
		return nil
	}
	view := x.View()
	return newProgram(x, view, interp.NewTracer(view))
}

// Of is like [Load] for the package under analysis, whose traces it shares.
func Of(r *facts.Result) *Program {
	if r.Index == nil {
		return nil
	}
	return newProgram(r.Index, r.View(), r.Tracer)
}

func newProgram(x *facts.Index, view *facts.View, tracer *interp.Tracer) *Program {
	if !x.Record().Main {
		return nil
	}
	p := &Program{View: view, Path: x.Path(), main: view.Func(symbol.Of(x.Path(), "main")), tracer: tracer}
	p.live = p.newReach(true)
	for _, r := range view.Records() {
		for _, t := range r.Mentions {
			p.live.methods(t)
		}
	}
	return p
}

// Reaches reports whether the program may call any of these functions of the runtime.
func (p *Program) Reaches(names ...symbol.Name) bool {
	return slices.ContainsFunc(names, func(name symbol.Name) bool { return p.live.sites[name] != nil })
}

// Sites returns the references to these functions of the runtime in code that may run.
func (p *Program) Sites(names ...symbol.Name) []Site {
	var sites []Site
	for _, name := range names {
		sites = append(sites, p.live.sites[name]...)
	}
	return sites
}

// Boots reports whether the program puts the declared systems into a frame.
func (p *Program) Boots() bool {
	return p.Reaches(runtimeapi.Start, runtimeapi.Play, runtimeapi.AddDeclared)
}

// Chooses reports whether a predicate may leave declared systems out.
func (p *Program) Chooses() bool { return p.Reaches(runtimeapi.Only, runtimeapi.AddDeclaredFunc) }

// Trace returns what func main does.
func (p *Program) Trace() *interp.Trace {
	if p.main == nil {
		return new(interp.Trace)
	}
	return p.trace(p.main)
}

// trace runs fn after main, whose changes to package-level variables it must allow for.
func (p *Program) trace(fn *ir.Func) *interp.Trace {
	entries := slices.DeleteFunc([]*ir.Func{p.main, fn}, func(fn *ir.Func) bool { return fn == nil })
	return p.tracer.TraceAll(entries, nil)[len(entries)-1]
}

// Traces returns the trace of func main, and of each function with a reference
// to one of these functions of the runtime that was not reached before.
func (p *Program) Traces(names ...symbol.Name) []*interp.Trace {
	traces := []*interp.Trace{p.Trace()}
	for _, site := range p.Sites(names...) {
		if !slices.ContainsFunc(traces, func(t *interp.Trace) bool { return t.Reached(site.Node) || t.Entry == site.In }) {
			traces = append(traces, p.trace(site.In))
		}
	}
	return traces
}

// Declared returns the declared systems in the order of frame.Declared.
func (p *Program) Declared() []*facts.System {
	inMain := func(s *facts.System) bool { return s.Place().Package == p.Path }
	all := p.View.Declared()
	last := slices.DeleteFunc(slices.Clone(all), func(s *facts.System) bool { return !inMain(s) })
	return append(slices.DeleteFunc(all, inMain), last...)
}
