package program

import (
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A Site is a reference to a function of the runtime.
type Site struct {
	Key   typekey.Key // its type argument, if it has one
	Place place.Place // where that is given: for a generic wrapper, at its call
	In    *ir.Func
	Node  *ir.Node
}

// A reach is the wiring code that some roots refer to, directly or not.
type reach struct {
	program   *Program
	mentions  bool // to name a type is to refer to its methods
	instances map[string]bool
	funcs     map[symbol.Name]bool
	types     []typekey.Key // those whose methods are roots
	sites     map[symbol.Name][]Site
}

// newReach starts from what runs in any case: initializers, main, and the
// constructors of the declared systems.
func (p *Program) newReach(mentions bool) *reach {
	r := &reach{program: p, mentions: mentions, instances: map[string]bool{}, funcs: map[symbol.Name]bool{}, sites: map[symbol.Name][]Site{}}
	r.visit(p.main, nil, place.Place{})
	for _, record := range p.Records() {
		for _, name := range slices.Concat(record.Inits, record.Roots) {
			r.visit(p.Func(name), nil, place.Place{})
		}
	}
	return r
}

// methods adds all the methods of t, any of which an interface may lead to.
func (r *reach) methods(t typekey.Key) {
	if r.instances[string(t)] {
		return
	}
	r.instances[string(t)] = true
	r.types = append(r.types, t)
	for _, fn := range r.program.Methods(t) {
		r.visit(fn, t.Args(), place.Place{})
	}
}

// visit adds fn, whose type arguments are given at from.
func (r *reach) visit(fn *ir.Func, args []typekey.Key, from place.Place) {
	if fn == nil || !fn.Wires || fn.InTest() {
		return
	}
	instance := string(fn.Name)
	if args != nil {
		instance = fmt.Sprintf("%s %q", fn.Name, keyStrings(args))
	}
	if r.instances[instance] {
		return
	}
	r.instances[instance], r.funcs[fn.Name] = true, true

	bound := fn.Bind(args)
	for n := range fn.Code.All() {
		if n.Op != ir.Ref && (n.Op != ir.Mention || !r.mentions) {
			continue
		}
		at, filled := fn.Place(n), slices.Clone(n.Types)
		for i, k := range filled {
			if filled[i] = k.Fill(bound); !k.Known() && from.File != "" {
				at = from
			}
		}
		switch name := symbol.Name(n.Text); {
		case n.Op == ir.Mention:
			for _, t := range filled {
				r.methods(t)
			}
		case runtimeapi.InRuntime(name.Package()):
			r.sites[name] = append(r.sites[name], Site{Key: append(filled, "")[0], Place: at, In: fn, Node: n})
		default:
			r.visit(r.program.Func(name), filled, at)
		}
	}
}

// keyStrings keeps fmt from showing keys in short, which would make unequal ones equal.
func keyStrings(keys []typekey.Key) []string {
	whole := make([]string, len(keys))
	for i, k := range keys {
		whole[i] = string(k)
	}
	return whole
}
