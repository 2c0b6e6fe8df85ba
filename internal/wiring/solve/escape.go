package solve

import (
	"cmp"
	"go/token"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/library"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// The holders that only have tasks.
const (
	Goroutine domain.Holder = "another goroutine"
	Closing   domain.Holder = "a closing App"
	Unloading domain.Holder = "a scene that ends"
	Libraries domain.Holder = "libraries" // it has a turn whenever one of them does
	recursion domain.Holder = "a recursive call"
)

// Reflection holds what gameplay gets in an interface or as a type argument, and may pass to a library, as loadJSON(name, &config)
// does. Its own effects cannot show which type that is.
const Reflection domain.Holder = "the game's other code, by reflection,"

// HolderOf returns who runs the functions of a package, where they are not followed.
func (s *Solver) HolderOf(path string) domain.Holder {
	if s.code.IsGame(path) {
		return domain.Gameplay
	}
	return domain.Holder(path)
}

// Tick notes that a holder has run.
func (s *Solver) Tick(h domain.Holder) {
	s.Clock++
	s.ran[h] = s.Clock
	if t := s.Task; t != nil && (h.IsLibrary() || h == domain.Builtins) && !slices.Contains(t.calls, h) {
		t.calls = append(t.calls, h)
	}
	if h.IsLibrary() {
		s.ran[Libraries] = s.Clock
	} else if h == domain.Gameplay {
		s.ran[Reflection] = s.Clock
	}
}

// Exposed reports whether some holder of c has run since it got c.
func (s *Solver) Exposed(c *cell) bool {
	for h := range c.AllHolds {
		if s.ran[h.Holder] > h.Since {
			return true
		}
	}
	return false
}

// changedBy returns the hold of someone who may have written c since the given time, or nil.
func (s *Solver) changedBy(c *cell, since int) *domain.Hold {
	if c.Parent == nil && c.Holds == nil || strings.HasPrefix(c.Name, domain.Fixed) {
		return nil
	}
	for h := range c.AllHolds {
		ran := s.ran[h.Holder]
		switch {
		case h.Holder == domain.Gameplay:
			ran = s.gameplayWrote(c)
		case h.Holder.IsLibrary() && !domain.Is[*domain.Unknown](c.Last().Value):
			// One library may call another. That is allowed for only while the value is known, so that two tests of a flag agree.
			ran = s.ran[Libraries]
		}
		if ran > max(since, h.Since) {
			return h
		}
	}
	return nil
}

// gameplayWrote returns when gameplay, or a pointer that is not known, may last have written c or a struct that it is part of.
func (s *Solver) gameplayWrote(c *cell) int {
	time := s.StrayedAt(ir.AnyClass)
	for ; c != nil; c = c.Parent {
		for _, class := range [...]ir.Class{c.Class, c.Pointee} {
			if class == ir.AnyClass || class != 0 && s.code.Writes(class) {
				time = max(time, s.ran[domain.Gameplay])
			}
			if c.ID == 0 {
				time = max(time, s.StrayedAt(unknownsOf(class)))
			}
			time = max(time, s.StrayedAt(class))
		}
	}
	return time
}

// FrameClass is that of the frame of any loop, which a Close replaces.
const FrameClass = ir.AnyClass + 1

// unknownsOf numbers, as a class of their own, those variables of a class that unknown pointers lead to.
func unknownsOf(class ir.Class) ir.Class { return -class }

// A stray says when a class was last written through a pointer that is not known.
type stray struct {
	time   int
	byTask bool // so it may be again at each turn
}

// StrayedAt returns when a class may last have been written through a pointer that is not known.
func (s *Solver) StrayedAt(class ir.Class) int {
	last := s.strayed[class]
	if last.byTask {
		return max(last.time, s.Interfered)
	}
	return last.time
}

// Stray allows for a write to c showing under other names. An unknown pointer may lead to any cell of its class that has escaped.
func (s *Solver) Stray(c *cell) {
	if c.ID == 0 {
		s.StrayClasses(cmp.Or(c.Class, c.Pointee, ir.AnyClass), c.Pointee)
	} else if s.Exposed(c) {
		s.StrayClasses(unknownsOf(c.Class), unknownsOf(c.Pointee))
	}
}

// StrayClasses allows for a write to any cell of some classes that has escaped.
func (s *Solver) StrayClasses(classes ...ir.Class) {
	s.Clock++
	for _, class := range classes {
		if class != 0 {
			s.strayed[class] = stray{s.Clock, s.strayed[class].byTask || s.Task != nil}
		}
	}
}

// Refresh allows for what tasks and holders may have done to c.
func (s *Solver) Refresh(c *cell) {
	s.Undo(c)
	since := c.Refreshed
	s.interfere(c)
	h := s.changedBy(c, since)
	if h == nil || c.IsStruct() { // each of its fields answers for itself
		return
	}
	why := s.Because(trace.Input, string(h.Holder)+" may have changed it")
	if h.Holder == domain.Anyone && h.Cause.Kind == trace.Lost {
		why = h.Cause
	} else if h.Holder == domain.Gameplay {
		why.Kind = trace.Timing // it may be the game's own record of what it has done
	}
	changed := &domain.Unknown{Cause: why, Holder: h.Holder}
	var v value = changed
	if strings.HasPrefix(c.Name, domain.Inner) {
		v = s.opened(s.Read(c, cond.True), changed)
	}
	s.Put(c, domain.Write{When: cond.True, Value: v, Alien: true})
	c.Refreshed = s.Clock
}

// opened returns the state of one of the runtime's objects after unknown wiring:
// a service stays registered and a module used, but there may be more.
func (s *Solver) opened(state value, more *domain.Unknown) value {
	return s.Join(domain.Map(domain.Alternatives(state), func(alt domain.Alternative) domain.Alternative {
		if l, ok := alt.Value.(*domain.List); ok {
			alt.Value = &domain.List{Items: slices.Concat(l.Items, s.AsList(more).Items), NotNil: cond.True}
		} else if _, lasts := alt.Value.(Lasting); !lasts {
			alt.Value = more
		}
		return alt
	}), cond.True)
}

// A Lasting value is state of the runtime that no wiring can take back.
type Lasting interface{ Lasts() }

// A Fragile value is one of the runtime's objects that is in doubt once wiring that is not followed has it.
type Fragile interface{ Lost(where trace.Cause) }

// Escape hands v to a holder.
func (s *Solver) Escape(v value, h domain.Holder) {
	if !domain.IsData(v) && s.Live() {
		s.EscapeWhere(s.PC, v, h)
	}
}

// EscapeWhere hands v to a holder where a condition holds.
func (s *Solver) EscapeWhere(when cond.Cond, v value, h domain.Holder) { escaper{s, h, when}.value(v) }

// An escaper lets go of all that a holder can reach from a value.
type escaper struct {
	*Solver
	holder domain.Holder
	when   cond.Cond
}

func (e escaper) value(v value) {
	e.Steps++
	switch v := v.(type) {
	case *domain.Unknown:
		v.Used = true
		if v.Target != nil {
			e.cell(v.Target)
		}
		if v.MayAlias() && v.Holder != domain.Gameplay && v.Holder != e.holder {
			e.Tick(v.Holder) // the new holder may write through it
		}
	case *domain.Record:
		for _, f := range v.Fields {
			if e.holder.Reaches(f.Name) {
				e.value(f.Value)
			}
		}
	case *domain.Entry: // a struct in a map is in no cell of its own
		if r, ok := v.Value.(*domain.Record); ok && r.Type != "" {
			e.methods(&domain.Box{Type: r.Type, Value: r})
		}
		domain.Parts(v, e.value, e.cell)
	case *domain.List: // it can be cut longer, or appended to
		domain.Parts(e.WholeOf(v), e.value, e.cell)
	case *domain.Box:
		e.box(v)
	case *domain.Closure:
		e.closure(v)
	case domain.Signed: // only wiring can look into one of the runtime's objects
		if e.holder != domain.Anyone {
			if system, ok := v.(domain.FuncSystem); ok {
				e.value(system.Update())
			}
			return
		}
		if fragile, ok := v.(Fragile); ok {
			fragile.Lost(e.Because(trace.Lost, ""))
		}
		domain.Parts(v, e.value, e.cell)
	default:
		if len(domain.Alternatives(v)) == 1 {
			domain.Parts(v, e.value, e.cell)
			return
		}
		for _, alt := range e.where(v, e.when) {
			e.EscapeWhere(alt.When, alt.Value, e.holder)
		}
	}
}

// maxVisits is how often a cell is let go of under different conditions, before it counts as let go under all.
const maxVisits = 3

func (e escaper) cell(c *cell) {
	i := slices.IndexFunc(c.Holds, func(h domain.Hold) bool { return h.Holder == e.holder })
	if i < 0 {
		e.held = append(e.held, c)
		i, c.Holds = len(c.Holds), append(c.Holds, domain.Hold{Holder: e.holder, Since: e.Clock, Cause: e.Because(trace.Lost, "it is handed to "+string(e.holder))})
	}
	h := &c.Holds[i]
	if e.Implies(e.when, h.When) {
		return
	}
	h.Visits++
	if h.Visits > maxVisits {
		e.when = cond.True
	}
	h.When = e.Or(h.When, e.when)
	e.contents(c)
	if e.holder.IsLibrary() {
		// A library may hand it back, as a pointer that is not known.
		escaper{e.Solver, domain.Gameplay, e.when}.cell(c)
	}
}

func (e escaper) contents(c *cell) {
	e.Undo(c)
	for _, w := range slices.Clone(c.Writes) {
		// The holder may put it into an interface of its own, or find its methods by reflection.
		if r, ok := w.Value.(*domain.Record); ok && r.Type != "" {
			e.methods(&domain.Box{Type: r.Type.Pointer(), Value: domain.Pointer{To: c}})
		}
		e.value(w.Value)
	}
	if c.Others != nil {
		e.value(&domain.Tuple{Of: slices.Clone(c.Others.Values)})
	}
	for _, f := range slices.Clone(c.Fields) {
		if e.holder.Reaches(f.Name) {
			e.contents(f)
		} else if f.Name == FrameField && e.holder.IsLibrary() {
			e.methods(&domain.Box{Type: runtimeapi.LoopKey, Value: domain.Pointer{To: c}})
		}
	}
}

func (e escaper) box(b *domain.Box) {
	e.methods(b)
	path, _ := b.Type.Base().Origin()
	hasMethods := e.code.IsGame(path) || path == "" && domain.LeadsTo(b.Value, domain.MaxElements, domain.Is[*domain.Record])
	ofLibrary := path != "" && !hasMethods && !runtimeapi.InRuntime(path)
	if e.holder == domain.Gameplay && (b.Any || ofLibrary || b.Methods != nil && e.code.Writes(ir.InterfaceClass(b.Methods))) {
		e.EscapeWhere(e.when, b.Value, Reflection)
	} else if e.holder != domain.Gameplay && hasMethods {
		// Its other methods are gameplay, which the holder may now call.
		e.callsBack[e.holder] = true
		e.EscapeWhere(e.when, b.Value, domain.Gameplay)
		if b.Methods != nil && e.holder != domain.Anyone {
			return
		}
	}
	e.value(b.Value)
}

// methods makes a task of each wiring method of b that the holder may call.
func (e escaper) methods(b *domain.Box) {
	for _, name := range []string{"Close", "Pop", "Simulate", "Frame", "Draw", "Run"} { // those of a loop or an App that take no wiring
		if _, has := runtimeapi.Lookup(symbol.MethodOf(b.Type, name)); has && (name == "Close" || slices.Contains(b.Methods, name)) {
			e.method(b, name, false)
		}
	}
	for _, fn := range e.code.Methods(b.Type) {
		if fn.Wires {
			e.method(b, fn.Name.Last(), fn.Code().Private)
		}
	}
}

func (e escaper) method(b *domain.Box, name string, private bool) {
	retain := func() { e.Retain(e.interpreter.MethodOf(b, name), e.holder, e.when).method = true }
	if e.mayCall(b, name, private) {
		retain()
	} else if e.holder == domain.Gameplay && !private {
		e.uncalled[name] = append(e.uncalled[name], retain)
	}
}

// Dispatch allows for wiring code that calls a method of a value which is not known. That may be any that gameplay has been given.
func (s *Solver) Dispatch(method string) {
	if method == "Update" {
		s.releaseOwned() // it may be one of the systems that a loop tells of
	}
	for _, retain := range s.uncalled[method] {
		retain()
	}
	s.uncalled[method], s.dispatched[method] = nil, true
}

// mayCall reports whether the holder may call a method of b. A private one has a wiring type in its signature.
func (e escaper) mayCall(b *domain.Box, name string, private bool) bool {
	declared, standard := slices.Contains(b.Methods, name), slices.Contains(library.Methods, name)
	switch {
	case e.holder == domain.Gameplay:
		return !private && (e.code.Calls(name) || e.dispatched[name] || standard && (name != "Close" || declared))
	case e.holder.IsLibrary() && b.Methods == nil:
		return token.IsExported(name) && (!private || e.holder == "reflect") // by reflection, as a template does
	}
	return declared || standard && e.holder != domain.Builtins
}

func (e escaper) closure(c *domain.Closure) {
	switch {
	case c.Code != nil && c.Code.Private && c.Builtin == nil && e.holder == domain.Gameplay:
		e.private = append(e.private, domain.Alternative{When: e.when, Value: c})
	case IsFollowed(c):
		e.Retain(c, e.holder, e.when)
	default:
		e.callsBack[e.holder] = true
		e.EscapeWhere(e.when, &domain.Tuple{Of: c.Bound}, e.HolderOf(c.Name.Package()))
	}
}

// IsFollowed reports whether c is run as a task if it escapes, rather than being gameplay or a library's.
func IsFollowed(c *domain.Closure) bool {
	return c.Code != nil && (c.Name == "" || c.Func.Wires) || c.Builtin != nil || runtimeapi.InRuntime(c.Name.Package())
}

// IsWiring reports whether v may lead to wiring code, or to the runtime's objects.
func (s *Solver) IsWiring(v value) bool {
	const budget = 200
	wires := func(t typekey.Key) bool {
		return t != "" && slices.ContainsFunc(s.code.Methods(t), func(fn *ir.Func) bool { return fn.Wires })
	}
	return domain.LeadsTo(v, budget, func(v value) bool {
		switch v := v.(type) {
		case *domain.Closure:
			return v.Func == nil || v.Func.Wires
		case *domain.Box:
			return v.Made != nil || wires(v.Type)
		case *domain.Record:
			return v.Type != ""
		}
		return domain.Is[domain.Signed](v)
	})
}

// Own notes a system or a service, which gameplay gets once frames run.
func (s *Solver) Own(v value) {
	if !domain.IsData(v) {
		s.owned = append(s.owned, domain.Alternative{When: s.PC, Value: v})
	}
}

func (s *Solver) releaseOwned() {
	for len(s.owned) > 0 {
		o := s.owned[0]
		s.owned = s.owned[1:]
		s.EscapeWhere(o.When, o.Value, domain.Gameplay)
	}
}

// Print allows for output going to a writer of the game's, perhaps from one logger to another, or inside a wrapper.
func (s *Solver) Print() {
	for _, h := range []domain.Holder{"fmt", "log", "log/slog", "io", "bufio"} {
		if s.callsBack[h] {
			s.GiveTurn(h)
		}
	}
}
