package program

import (
	"maps"
	"slices"
	"strconv"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/interp"
)

// names is the tags, or the stats, that some modules may declare.
type names struct {
	known map[string]bool
	open  bool
}

func namesOf(modules []*interp.Module, kind symbol.Name) names {
	n := names{known: map[string]bool{}}
	for _, module := range modules {
		n.open = n.open || module.Open || module.Type == ""
		for _, item := range module.Items {
			if item.Kind != kind {
				continue
			}
			n.open = n.open || !item.Name.Known
			n.known[item.Name.Value] = true
			if kind == runtimeapi.Tag {
				for _, ancestor := range compose.Ancestors(item.Name.Value) {
					n.known[ancestor] = true
				}
			}
		}
	}
	delete(n.known, "")
	return n
}

// An Undeclared is a lookup of a name that none of the program's modules declares.
type Undeclared struct {
	facts.Lookup
	Asked    string
	Declared []string // the names of its kind that there are
	Unused   string   // a module that declares it but is not used, if there is one
}

// Undeclared returns the lookups that will certainly find nothing.
//
// The program's modules are those of its compositions, if main is seen to build
// them all, and otherwise all whose types it names. A library that is linked but
// declined may ask for its own names, so code that is not seen to be in use is
// held only to the latter.
func (p *Program) Undeclared() []Undeclared {
	var lookups []facts.Lookup
	for _, r := range p.Records() {
		for _, l := range r.Lookups {
			if p.live.funcs[l.In] {
				lookups = append(lookups, l)
			}
		}
	}
	if lookups == nil || !p.Reaches(runtimeapi.Build) {
		return nil
	}

	linked := p.linkedModules()
	composed, complete := p.composedModules()
	used := p.inUse(composed)
	var undeclared []Undeclared
	for _, kind := range []symbol.Name{runtimeapi.Attribute, runtimeapi.Tag} {
		anywhere := namesOf(linked, kind)
		declared := anywhere
		if complete {
			declared = namesOf(composed, kind)
		}
		for _, l := range lookups {
			name, err := strconv.Unquote(l.Name)
			if err != nil || (l.Kind == runtimeapi.LookupAttribute) != (kind == runtimeapi.Attribute) ||
				declared.open || declared.known[name] || anywhere.known[name] && !used.funcs[l.In] {
				continue
			}
			u := Undeclared{Lookup: l, Asked: name, Declared: slices.Sorted(maps.Keys(declared.known))}
			if i := slices.IndexFunc(linked, func(m *interp.Module) bool { return namesOf([]*interp.Module{m}, kind).known[name] }); i >= 0 {
				u.Unused = linked[i].Type.String()
			}
			undeclared = append(undeclared, u)
		}
	}
	return undeclared
}

func (p *Program) linkedModules() []*interp.Module {
	var modules []*interp.Module
	for _, t := range p.live.types {
		if method := p.Func(symbol.MethodOf(t, "Configure")); method != nil && method.Configures {
			modules = append(modules, p.tracer.Configure(method, t))
		}
	}
	return modules
}

// composedModules returns the modules that main composes, and whether the program composes no others.
func (p *Program) composedModules() (modules []*interp.Module, complete bool) {
	trace := p.Trace()
	complete = !trace.CutShort && len(p.Traces(runtimeapi.Build)) == 1
	entered := map[symbol.Name]bool{}
	for fn := range trace.Entered() {
		entered[fn.Name] = true
	}
	for _, r := range p.Records() {
		complete = complete && !slices.ContainsFunc(r.Builders, func(name symbol.Name) bool { return p.live.funcs[name] && !entered[name] })
	}
	for _, c := range trace.Compositions {
		modules = append(modules, c.Modules...)
		complete = complete && !c.Open
	}
	return modules, complete && modules != nil
}

// inUse returns the code that main, its modules and its systems refer to.
func (p *Program) inUse(modules []*interp.Module) *reach {
	r := p.newReach(false)
	for _, s := range p.Declared() {
		r.methods(s.Type)
	}
	for _, module := range modules {
		r.methods(module.Type)
	}
	for _, loop := range p.Trace().Loops {
		for _, step := range loop.Steps {
			r.methods(step.System.Type)
		}
	}
	for fn := range p.Trace().Entered() {
		r.visit(fn, nil, place.Place{})
	}
	return r
}
