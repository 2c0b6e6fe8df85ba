package games

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

var phases = []string{"EarlyUpdate", "Input", "FixedUpdate", "Update", "Animation", "LateUpdate", "PreRender", "Render", "PostRender"}

const (
	update = 3 // the default phase
	marker = "//vixen:gamesystem"
	listed = "//vixen:system"
)

// A position is a place in a frame. Edges that follow positions can always be met.
type position struct{ phase, rank int }

// A system is a declared type, or a group of them.
type system struct {
	typ string
	position
	group  bool
	listed bool
	needs  []string
	result string // of its constructor, which may also return an error
	fails  bool
}

// A draft is what to declare a system from.
type draft struct {
	name    string // a new one if empty
	in      *pkg   // any that will do if nil
	marker  string
	at      *position // any if nil
	fields  []string
	methods []string // in which @ is the type's name and $ its qualified name
	needs   []string
	check   string // the constructor's first statement
	update  string // a statement of Update, on s
	value   bool   // Update has a value receiver; otherwise it may
}

func (w *writer) systemName() string {
	return w.name("Aim", "Bake", "Drift", "Grow", "Move", "Sell", "Trade", "Wander")
}

func phaseField(phase int) string { return "_ frame.In" + phases[phase] }

func plainEdge(word, target string) string { return fmt.Sprintf("_ frame.%s[%s]", word, target) }

// edge returns an edge to a system, in any spelling.
func (w *writer) edge(word, target string) string {
	if w.oneIn(6) {
		target = w.declare("Alias", "type @ = %s", target)
	}
	return plainEdge(word, pick(w, "", "", "*")+target)
}

// inherited returns a field that brings others through embedding.
func (w *writer) inherited(fields ...string) string {
	return w.declare("Traits", "type @ struct {\n%s\n}", lines(fields...))
}

func (w *writer) declareSystem(d draft) system {
	p := d.in
	if p == nil {
		p = w.home(slices.Concat(d.fields, d.methods, d.needs, []string{d.check})...)
	}
	name := cmp.Or(d.name, w.systemName())
	s := system{typ: p.name + "." + name, listed: d.marker == listed, needs: d.needs, fails: w.oneIn(4)}

	var params []string
	for i, key := range d.needs {
		params = append(params, fmt.Sprintf("s%d %s", i, key))
	}
	if w.oneIn(8) {
		params = append(params, "options ...int")
	}
	pointer := pick(w, "*", "*", "")
	if d.value {
		pointer = ""
	}
	s.result = pointer + s.typ
	results, returned := s.result, strings.ReplaceAll(pointer, "*", "&")+"@{}"
	if s.fails {
		results, returned = "("+results+", error)", returned+", nil"
	}

	code := fmt.Sprintf("type @ struct {\n%s\n}\n\nfunc New@(%s) %s {\n%s\nreturn %s\n}\n\n%s",
		lines(d.fields...), strings.Join(params, ", "), results, d.check, returned, updateMethod(pointer+"@", s.typ, d.update))
	code = lines(code, strings.ReplaceAll(lines(d.methods...), "$", s.typ))
	if d.marker != "" {
		code = lines(d.marker, code)
		w.game.Marked = append(w.game.Marked, s.typ)
	}
	p.declare(name, code)
	return s
}

func updateMethod(receiver, typ, code string) string {
	return fmt.Sprintf("func (s %s) Update(frame.Tick) error {\nprintln(%q)\n%s\nreturn nil\n}", receiver, "ran "+typ, code)
}

func (w *writer) newPosition() *position {
	return &position{pick(w, update, update, update, 5, w.IntN(len(phases))), w.Int()}
}

// edgeFrom returns an edge to target that a system at the given position can have.
func (w *writer) edgeFrom(at position, target system) string {
	word := "After"
	if cmp.Or(cmp.Compare(at.phase, target.phase), cmp.Compare(at.rank, target.rank)) < 0 {
		word = "Before"
	}
	if target.group {
		return plainEdge(word, target.typ)
	}
	return w.edge(word, target.typ)
}

// newSystem declares a system with edges that can be met. Unless a module will
// give it its phase, the type names that or has the default.
func (w *writer) newSystem(d draft, ofModule bool) system {
	at := *cmp.Or(d.at, w.newPosition())
	phase := at.phase
	var fields []string
	for _, other := range shuffled(w, w.systems)[:w.IntN(min(3, len(w.systems)+1))] {
		if other.position != at {
			fields = append(fields, w.edgeFrom(at, other))
		}
	}
	if phase != update && !ofModule || w.oneIn(3) {
		if w.oneIn(5) { // its own phase wins
			d.fields = append(d.fields, phaseField(phase), w.inherited(phaseField(w.IntN(len(phases)))))
		} else {
			fields = append(fields, phaseField(phase))
		}
	}
	if fields != nil && w.oneIn(4) {
		fields = []string{w.inherited(fields...)}
	}
	d.fields = append(d.fields, fields...)
	s := w.withHook(d)
	s.position = at
	w.systems = append(w.systems, s)
	return s
}

func (s system) construct(args ...string) string {
	return strings.Replace(s.typ, ".", ".New", 1) + "(" + strings.Join(args, ", ") + ")"
}

// instance returns an expression for a system that needs nothing.
func (w *writer) instance(s system) string {
	if s.fails || w.oneIn(3) {
		return w.value("frame.System", "&"+s.typ+"{}")
	}
	return w.value("frame.System", s.construct())
}

func (w *writer) of(s system) string { return w.value("frame.Declaration", "frame.Of["+s.typ+"]()") }

// made returns a declaration of s.
func (w *writer) made(s system) string {
	if s.listed {
		return w.of(s)
	}
	var args []string
	for _, key := range s.needs {
		args = append(args, "service.Must["+key+"](p)")
	}
	call := s.construct(args...)
	if !s.fails {
		call += ", nil"
	}
	create := fmt.Sprintf("(p service.Provider) (%s, error) { return %s }", s.result, call)
	if w.oneIn(3) {
		return "frame.Make(" + w.declare("Create", "func @%s", create) + ")"
	}
	return w.value("frame.Declaration", "frame.Make(func"+create+")")
}

// addTo returns statements that add s, which needs nothing, to a loop by hand.
func (w *writer) addTo(loop string, s system) string {
	switch w.IntN(6) {
	case 0:
		return fmt.Sprintf("_ = %s.AddEach(app.Services, %s)", loop, w.made(s))
	case 1:
		install := w.declare("Install", "func @[S frame.System](l *frame.Loop, s S) { l.Add(s) }")
		return fmt.Sprintf("%s(%s, &%s{})", install, loop, s.typ)
	}
	return w.pass(loop+".Add", "frame.System", w.instance(s))
}

func (w *writer) addSystems() {
	w.newSystem(draft{marker: marker}, false) // so that an early AddDeclared has one to double
	w.setUp = append(w.setUp, w.addTo("app.Loop", w.declareSystem(draft{name: w.name(Anchor)})))
	for range 1 + w.IntN(4) {
		switch w.IntN(8) {
		case 3:
			w.addGroup(draft{marker: marker})
		case 0, 1:
			w.addByHand()
		case 2:
			name := w.systemName()
			system := fmt.Sprintf("frame.Func(%q, frame.%s, func(frame.Tick) error {\nprintln(%q)\nreturn nil\n})", name, pick(w, phases...), "ran "+name)
			w.setUp = append(w.setUp, w.pass("app.Loop.Add", "frame.System", w.value("frame.System", system)))
		default:
			w.newSystem(draft{marker: marker, needs: w.someNeeds()}, false)
		}
	}
}

func (w *writer) addByHand() {
	s := w.newSystem(draft{}, false)
	code := w.addTo("app.Loop", s)
	switch w.IntN(8) {
	case 0:
		code = w.sometimes(w.app, code)
	case 1: // two of an unmarked type are legitimate
		w.setUp = append(w.setUp, w.addTo("app.Loop", s))
	}
	w.setUp = append(w.setUp, code)
}
