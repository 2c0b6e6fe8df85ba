package interp

import (
	"cmp"
	"go/token"
	"iter"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// A holder is code that is not followed, and that may keep what it is given.
// Apart from these, each library is one.
type holder string

const (
	gameplay  holder = "the game's other code"
	anyone    holder = "code that is not followed" // it may even wire
	goroutine holder = "another goroutine"
	recursion holder = "a recursive call"
	libraries holder = "any library"
)

// libraryOf returns the holder for a package. Those of one author count as one, as they often call each other.
func libraryOf(path string) holder {
	if parts := strings.SplitN(path, "/", 3); len(parts) == 3 && strings.Contains(parts[0], ".") {
		return holder(parts[0] + "/" + parts[1])
	}
	return holder(path)
}

// A hold says that a cell has escaped.
type hold struct {
	holder holder
	when   cond.Cond // that all which it leads to has been let go too
	visits int
	since  int
	cause  cause
}

// The runtime's objects keep their state in fields whose names no Go field has.
const (
	inner = "·" // wiring code may change it
	fixed = "=" // nothing does
)

// reaches reports whether h can get at a field with the given name.
func (h holder) reaches(name string) bool {
	switch {
	case strings.HasPrefix(name, inner), strings.HasPrefix(name, fixed):
		return h == anyone
	case h == gameplay || h == anyone || h.movesWhole():
		return true
	}
	return token.IsExported(name) || !token.IsIdentifier(name)
}

// allHolds yields the holds on c, and those on its struct that reach it.
func (c *cell) allHolds() iter.Seq[*hold] {
	return func(yield func(*hold) bool) {
		for at := c; at != nil; at = at.parent {
			for i := range at.holds {
				h := &at.holds[i]
				if (at == c || h.holder.reaches(c.name) && h.holder.reaches(c.parent.name)) && !yield(h) {
					return
				}
			}
		}
	}
}

func (c *cell) holders() iter.Seq[holder] {
	return func(yield func(holder) bool) {
		for h := range c.allHolds() {
			if !yield(h.holder) {
				return
			}
		}
	}
}

// exposed reports whether some holder of c has run since it got c.
func (m *machine) exposed(c *cell) bool {
	for h := range c.allHolds() {
		if m.ran[h.holder] > h.since {
			return true
		}
	}
	return false
}

// changedBy returns the hold of someone who may have written c since the given time, or nil.
func (m *machine) changedBy(c *cell, since int) *hold {
	if c.parent == nil && c.holds == nil || strings.HasPrefix(c.name, fixed) {
		return nil
	}
	for h := range c.allHolds() {
		if m.ran[h.holder] > max(since, h.since) && (h.holder != gameplay || m.gameplayWrites(c)) {
			return h
		}
	}
	return nil
}

func (m *machine) gameplayWrites(c *cell) bool {
	for ; c != nil; c = c.parent {
		for _, class := range [...]ir.Class{c.class, c.pointee} {
			if class != 0 && (m.code.Writes(class) || m.stray[class]) {
				return true
			}
		}
	}
	return false
}

// refresh allows for what tasks and holders may have done to c.
func (m *machine) refresh(c *cell) {
	m.dropFinished(c)
	since := c.refreshed
	m.interfere(c)
	h := m.changedBy(c, since)
	if h == nil {
		return
	}
	why := m.because(input, string(h.holder)+" may have changed it")
	if h.holder == anyone && h.cause.kind == lost {
		why = h.cause
	}
	changed := value(&unknown{cause: why, holder: h.holder})
	if strings.HasPrefix(c.name, inner) {
		changed = m.opened(m.read(c, cond.True), changed.(*unknown))
	}
	m.put(c, write{when: cond.True, value: changed, run: m.running, alien: true})
	c.refreshed = m.clock
}

// opened returns the state of one of the runtime's objects after unknown wiring:
// a service stays registered and a module used, but there may be more.
func (m *machine) opened(state value, more *unknown) value {
	all := slices.Clone(alternatives(state))
	for i, alt := range all {
		switch v := alt.value.(type) {
		case *Claim:
		case *list:
			all[i].value = &list{items: append(slices.Clip(v.items), m.asList(more).items...), set: cond.True}
		default:
			all[i].value = more
		}
	}
	return m.join(all, cond.True)
}

// strayWrite allows for a write through a pointer that is not known, which may be to any cell of c's class that has escaped.
func (m *machine) strayWrite(c *cell, v value) {
	m.stray[c.class], m.stray[c.pointee] = true, true
	m.escape(v, gameplay)
}

// escape hands v to a holder.
func (m *machine) escape(v value, h holder) {
	if !isData(v) && m.pc != cond.False {
		(&escaper{m, h, m.pc}).value(v)
	}
}

// An escaper lets go of all that a holder can reach from a value.
type escaper struct {
	*machine
	holder holder
	when   cond.Cond
}

func (e *escaper) value(v value) {
	e.steps++
	switch v := v.(type) {
	case *unknown:
		if v.used = true; v.target != nil {
			e.cell(v.target)
		}
		if v.mayAlias() && v.holder != gameplay && v.holder != e.holder {
			e.tick(v.holder) // the new holder may write through it
		}
	case *choice:
		for _, alt := range v.of {
			if when := e.and(e.when, alt.when); when != cond.False {
				(&escaper{e.machine, e.holder, when}).value(alt.value)
			}
		}
	case *record:
		for _, f := range v.fields {
			if e.holder.reaches(f.name) {
				e.value(f.value)
			}
		}
	case *box:
		e.box(v)
	case *closure:
		e.closure(v)
	case *Frame:
		v.Doubt = e.because(lost, "the loop is handed to code that is not followed").doubt()
	case *Module:
		v.Doubt = e.because(lost, "the builder is handed to code that is not followed").doubt()
	case *Composition:
		v.Joined = v.Joined || e.holder == anyone
	case *declaration, *option, *use:
		if e.holder == anyone {
			parts(v, e.value, e.cell)
		}
	default:
		parts(v, e.value, e.cell)
	}
}

// maxVisits is how often a cell is let go of under different conditions, before it counts as let go under all.
const maxVisits = 3

func (e *escaper) cell(c *cell) {
	i := slices.IndexFunc(c.holds, func(h hold) bool { return h.holder == e.holder })
	if i < 0 {
		i, c.holds = len(c.holds), append(c.holds, hold{holder: e.holder, since: e.clock, cause: e.because(lost, "it is handed to "+string(e.holder))})
	}
	h := &c.holds[i]
	if e.space.Implies(e.when, h.when) {
		return
	}
	if h.visits++; h.visits > maxVisits {
		e = &escaper{e.machine, e.holder, cond.True}
	}
	h.when = e.or(h.when, e.when)
	if c.fields[frameField] != nil && e.holder != gameplay && e.holder != anyone && e.holder != builtins {
		// It is a loop, whose Close a template or the like may find.
		e.retain(e.function(symbol.Of(runtimeapi.Frame, "Loop.Close"), nil).with(pointer{c}), e.holder, e.when)
	}
	e.contents(c)
}

func (e *escaper) contents(c *cell) {
	e.dropFinished(c)
	for _, w := range slices.Clone(c.writes) {
		if r, ok := w.value.(*record); ok && r.typ != "" && e.holder == gameplay {
			// Gameplay may put it into an interface of its own.
			e.methods(&box{typ: r.typ.Pointer(), value: pointer{c}}, e.code.Calls)
		}
		e.value(w.value)
	}
	if c.others != nil {
		for _, v := range slices.Clone(c.others.values) {
			e.value(v)
		}
	}
	for _, name := range slices.Clone(c.names) {
		if e.holder.reaches(name) {
			e.contents(c.fields[name])
		}
	}
}

func (e *escaper) box(b *box) {
	path, _ := b.typ.Base().Origin()
	switch {
	case e.holder == gameplay:
		e.methods(b, func(name string) bool {
			return e.code.Calls(name) || runtimeapi.InRuntime(path) && slices.Contains(b.methods, name)
		})
	case b.methods == nil && e.holder != anyone || e.holder == "reflect":
		e.methods(b, func(name string) bool { return e.holder == "reflect" || isStandardMethod(name) })
	default:
		e.methods(b, func(name string) bool { return name == "Close" || slices.Contains(b.methods, name) })
	}
	if e.holder != gameplay && e.code.IsGame(path) {
		// Its other methods are gameplay.
		e.callsBack[e.holder] = true
		(&escaper{e.machine, gameplay, e.when}).value(b.value)
		if b.methods != nil && e.holder != anyone {
			return
		}
	}
	e.value(b.value)
}

// isStandardMethod matches the methods that libraries look for in a value of any type.
func isStandardMethod(name string) bool {
	return name == "Close" || name == "String" || name == "Error" || strings.Contains(name, "arshal")
}

// methods makes a task of each wiring method of b that the holder may call.
func (e *escaper) methods(b *box, called func(name string) bool) {
	for _, name := range e.wiringMethods(b.typ) {
		if !called(name) {
			continue
		}
		if c := e.methodOf(b, name); c.code == nil || !c.code.Private || e.holder != gameplay {
			e.retain(c, e.holder, e.when)
		}
	}
}

func (m *machine) wiringMethods(t typekey.Key) []string {
	if row, ok := runtimeapi.Lookup(symbol.MethodOf(t, "Close")); ok && row.Effect == runtimeapi.Close {
		return []string{"Close"}
	}
	var names []string
	for _, fn := range m.code.Methods(t) {
		if fn.Wires {
			names = append(names, fn.Name.Last())
		}
	}
	return names
}

func (e *escaper) closure(c *closure) {
	switch {
	case c.code != nil && c.code.Private && e.holder == gameplay:
	case c.code != nil && (c.name == "" || c.fn.Wires), c.builtin != nil, runtimeapi.InRuntime(c.name.Package()):
		e.retain(c, e.holder, e.when)
	default:
		e.callsBack[e.holder] = true
		for _, arg := range c.bound {
			(&escaper{e.machine, e.holderOf(c.name), e.when}).value(arg)
		}
	}
}

// holderOf returns who runs a function that is not followed.
func (m *machine) holderOf(name symbol.Name) holder {
	if path := name.Package(); !m.code.IsGame(path) {
		return libraryOf(path)
	}
	return gameplay
}

// leadsToTask reports whether gameplay that is given values may well call wiring through them.
func (m *machine) leadsToTask(values []value) bool {
	return leadsTo(values, func(v value) bool {
		switch v := v.(type) {
		case *closure:
			return v.fn == nil || v.fn.Wires
		case *box:
			return m.wiringMethods(v.typ) != nil
		case *record:
			return v.typ != "" && m.wiringMethods(v.typ) != nil
		}
		return false
	})
}

// leadsTo reports whether is may hold for something that gameplay can reach from values.
func leadsTo(values []value, is func(value) bool) bool {
	found, budget := false, 200
	seen := map[*cell]bool{}
	var visit func(value)
	var visitCell func(*cell)
	visit = func(v value) {
		if budget--; found || budget < 0 {
			return
		}
		found = is(v)
		parts(v, visit, visitCell)
	}
	visitCell = func(c *cell) {
		if seen[c] || !gameplay.reaches(c.name) {
			return
		}
		seen[c] = true
		for _, w := range c.writes {
			visit(w.value)
		}
		for _, name := range c.names {
			visitCell(c.fields[name])
		}
	}
	for _, v := range values {
		visit(v)
	}
	return found || budget < 0
}

// print lets a printer or a logger call the methods of its operands, and the writer that it was given.
func (m *machine) print(h holder, args []value) {
	for _, arg := range args {
		if w, ok := arg.(*box); ok && m.wiringMethods(w.typ) != nil {
			m.escape(w, h)
		}
		l, _ := arg.(*list)
		for _, it := range cmp.Or(l, new(list)).items {
			b, ok := m.load(it.cell).(*box)
			if !ok {
				continue
			}
			if path, _ := b.typ.Base().Origin(); slices.Contains(m.wiringMethods(b.typ), "String") {
				m.invoke(m.methodOf(b, "String"))
			} else if r, isRecord := b.value.(*record); isRecord && r.typ == "" && m.code.IsGame(path) {
				m.escape(r, gameplay)
				m.tick(gameplay)
			}
		}
	}
	if m.admit(); slices.ContainsFunc(m.tasks, func(t *task) bool { return t.heldBy(h) || t.heldBy(libraries) }) {
		m.giveTurn(h)
	}
}

// offer lets libraries call the wiring methods that they look for by reflection,
// of the types that fn makes. Such a value may lie deep in what they are given.
func (m *machine) offer(fn *ir.Func) {
	for _, t := range fn.Makes {
		for _, method := range m.code.Methods(t) {
			if name := method.Name.Last(); method.Wires && name != "Close" && isStandardMethod(name) && t.Known() && !m.offered[method] {
				m.offered[method] = true
				m.retain(m.function(method.Name, t.Args()).with(m.unknown(input, "a library passes it")), libraries, cond.True)
			}
		}
	}
}
