package program

import (
	"slices"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A Reach is the wiring code that some roots refer to, directly or not, whether or not it runs.
type Reach struct {
	view    *facts.View
	funcs   map[symbol.Name]bool
	made    map[symbol.Name]bool // the types that this code makes, by [originOf]
	effects [runtimeapi.Effects]bool

	byName bool // a method is reached by a call of its name, and not by the making of its type
}

func newReach(view *facts.View, roots ...symbol.Name) *Reach {
	r := &Reach{view: view, funcs: map[symbol.Name]bool{}, made: map[symbol.Name]bool{}}
	for _, name := range roots {
		r.visit(name)
	}
	return r
}

// reach returns the code that the program refers to.
func (m *Model) reach() *Reach {
	if m.reached == nil {
		m.reached = newReach(m.View, append(m.Inits(), symbol.Of(m.Own().Path, "main"))...)
		if m.LinksDeclared() {
			for _, s := range m.Declared() {
				m.reached.make(s.Type)
			}
		}
	}
	return m.reached
}

// LinksDeclared reports whether it matters to the program which packages of systems it links.
func (m *Model) LinksDeclared() bool {
	return m.reach().does(runtimeapi.Start, runtimeapi.Play, runtimeapi.AddDeclared)
}

// dormant returns the [Dormant] code of all that the program links.
func (m *Model) dormant() *Reach {
	if m.asleep == nil {
		m.asleep = Dormant(m.View, m.Records(), m.Trace.Ran)
	}
	return m.asleep
}

// Dormant returns the wiring in some of the user's packages that has not run: a scene that nothing
// calls yet, a module that the game does without, the branch for another platform. No rule may
// say "never" of what it does.
func Dormant(view *facts.View, records []*facts.Record, ran func(call *ir.Node) bool) *Reach {
	return newReach(view).addUnrun(records, ran)
}

// mayYetDo reports whether dormant code may call a function of the runtime that has one of some effects.
// It reaches methods by the calls of their names. By their types, one dead branch in main would reach every method of the game.
func (m *Model) mayYetDo(effects ...runtimeapi.Effect) bool {
	if m.asleepByName == nil {
		m.asleepByName = newReach(m.View)
		m.asleepByName.byName = true
		m.asleepByName.addUnrun(m.Records(), m.Trace.Ran)
	}
	return m.asleepByName.does(effects...)
}

// addUnrun adds the calls in some records that have not run, and returns r.
func (r *Reach) addUnrun(records []*facts.Record, ran func(call *ir.Node) bool) *Reach {
	for _, record := range records {
		for _, fn := range record.Funcs {
			if record.Module == "" || !fn.Wires || fn.Promoted || fn.InTest() {
				continue
			}
			for n := range fn.Code().All() {
				// A function that lists systems may only return them.
				if n.Op == ir.Call && !ran(n) && (n.Private || r.wires(n)) || n == fn.Code() && n.Private && !ran(n) {
					r.refer(fn, n)
				}
			}
		}
	}
	return r
}

// wires reports whether a call names the runtime, or a function that uses it.
func (r *Reach) wires(call *ir.Node) bool {
	for n := range call.Args[0].All() {
		if n.Op == ir.Ref && slices.Contains(newReach(r.view, n.Name).effects[runtimeapi.Check+1:], true) {
			return true
		}
	}
	return false
}

// Makes reports whether the code makes values of type t, or names the marked function that t stands for.
func (r *Reach) Makes(t typekey.Key) bool { return r.made[originOf(t)] || r.funcs[originOf(t)] }

// does reports whether the code uses a function of the runtime that has one of some effects.
func (r *Reach) does(effects ...runtimeapi.Effect) bool {
	return slices.ContainsFunc(effects, func(e runtimeapi.Effect) bool { return r.effects[e] })
}

func (r *Reach) startsFrame() bool {
	return r.does(runtimeapi.Start, runtimeapi.Play, runtimeapi.AddDeclared, runtimeapi.AddSystems, runtimeapi.AddEach, runtimeapi.Load, runtimeapi.Push, runtimeapi.AddComposedSystems)
}

// originOf names a type without its type arguments.
func originOf(t typekey.Key) symbol.Name { return symbol.Of(t.Base().Origin()) }

func (r *Reach) visit(name symbol.Name) {
	if r.funcs[name] {
		return
	}
	row, _ := runtimeapi.Lookup(name)
	r.funcs[name], r.effects[row.Effect] = true, true
	if fn := r.view.Func(name); fn != nil && fn.Wires {
		r.refer(fn, fn.Code())
	}
}

// refer adds what some code of fn names, and the types that fn makes.
func (r *Reach) refer(fn *ir.Func, code *ir.Node) {
	for n := range code.All() {
		if n.Op == ir.Ref || n.Op == ir.Global {
			r.visit(n.Name)
		} else if n.Op == ir.Method && r.byName {
			for _, method := range r.view.MethodsCalled(n.Member) {
				r.visit(method.Name)
			}
		}
	}
	if !r.byName {
		for _, t := range fn.Makes {
			r.make(t)
		}
	}
}

// make adds a type, and so its constructor and all its methods, any of which an interface may lead to.
func (r *Reach) make(t typekey.Key) {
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
