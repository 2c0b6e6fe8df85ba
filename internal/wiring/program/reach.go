package program

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A reach is the wiring code that some roots refer to, directly or not, whether or not it runs.
type reach struct {
	view  *facts.View
	funcs map[symbol.Name]bool
	made  map[symbol.Name]bool // the types that this code makes, by [originOf]

	startsFrame bool
	asksForAll  bool // it asks for the declared systems
}

// reflects reports whether the code uses one of the given members of package reflect.
func (r *reach) reflects(members ...string) bool {
	return slices.ContainsFunc(members, func(member string) bool { return r.funcs[symbol.Of("reflect", member)] })
}

func newReach(view *facts.View, roots ...symbol.Name) *reach {
	r := &reach{view: view, funcs: map[symbol.Name]bool{}, made: map[symbol.Name]bool{}}
	for _, name := range roots {
		r.visit(name)
	}
	return r
}

// originOf names a type without its type arguments.
func originOf(t typekey.Key) symbol.Name { return symbol.Of(t.Base().Origin()) }

func (r *reach) visit(name symbol.Name) {
	if r.funcs[name] {
		return
	}
	r.funcs[name] = true
	if row, ok := runtimeapi.Lookup(name); ok {
		switch row.Effect {
		case runtimeapi.Start, runtimeapi.Play, runtimeapi.AddDeclared:
			r.startsFrame, r.asksForAll = true, true
		case runtimeapi.ListDeclared:
			r.asksForAll = true
		case runtimeapi.AddSystems, runtimeapi.AddEach, runtimeapi.Load, runtimeapi.AddComposedSystems:
			r.startsFrame = true
		}
	}
	fn := r.view.Func(name)
	if fn == nil || !fn.Wires {
		return
	}
	for _, t := range fn.Makes {
		r.make(t)
	}
	for n := range fn.Code().All() {
		if n.Op == ir.Ref || n.Op == ir.Global {
			r.visit(n.Name)
		}
	}
}

// make adds a type, and so its constructor and all its methods, any of which an interface may lead to.
func (r *reach) make(t typekey.Key) {
	if r.made[originOf(t)] {
		return
	}
	r.made[originOf(t)] = true
	if s := r.view.System(t); s != nil && s.Constructor != nil {
		r.visit(s.Constructor.Name)
	}
	for _, fn := range r.view.Methods(t) {
		r.visit(fn.Name)
	}
}
