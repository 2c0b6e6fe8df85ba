package games

import "fmt"

const addDeclaredAgain = "_ = app.Loop.AddDeclared(app.Services)"

var framePlants = []plant{
	{Mistake{"marked and added by hand", "VXS0901", false}, false, anyBoot, func(w *writer) {
		w.anyTime(w.perhaps(w.addTo("app.Loop", w.newSystem(draft{marked: true}, false))))
	}},
	{Mistake{"marked and listed in AddEach", "VXS0901", false}, false, anyBoot, func(w *writer) {
		of := w.value("frame.Declaration", "frame.Of["+w.newSystem(draft{marked: true}, false).typ+"]()")
		w.anyTime(w.perhaps("_ = app.Loop.AddEach(app.Services, " + of + ")"))
	}},
	{Mistake{"marked and built by a module", "VXS0901", false}, false, anyBoot, func(w *writer) {
		s := w.newSystem(draft{marked: true}, false)
		w.use(w.declareModule(w.moduleSystem(s.phase, pick(w, w.made(s), "frame.Of["+s.typ+"]()"))))
	}},
	{Mistake{"AddDeclared again", "VXS0901", false}, false, anyBoot, func(w *writer) {
		w.afterBoot = append(w.afterBoot, w.perhaps(addDeclaredAgain))
	}},
	{Mistake{"AddDeclared in set-up", "VXS0902", false}, false, hosted, func(w *writer) {
		w.setUp = append(w.setUp, w.perhaps(addDeclaredAgain))
	}},

	{Mistake{"service never registered", "VXS0906", false}, false, anyBoot, func(w *writer) {
		w.needing(w.spell(w.newService()))
	}},
	{Mistake{"service registered as another type", "VXS0906", false}, false, anyBoot, func(w *writer) {
		t := w.declare("Grid", "type @ struct{}\n\nfunc (*@) Size() int { return 1 }")
		w.setUp = append(w.setUp, w.provide(service{key: "*" + t, synonym: "*" + t, value: "&" + t + "{}"}))
		w.needing(pick(w, t, w.declare("Sizer", "type @ interface{ Size() int }")))
	}},
	{Mistake{"service registered in dead code", "VXS0906", false}, false, anyBoot, func(w *writer) {
		s, methods := w.newService(), w.methods
		code := w.provide(s)
		if w.methods > methods {
			w.veiled["VXS0906"], w.game.OpenFrame = true, true // a method may be called through an interface
		}
		if w.oneIn(2) {
			w.viaHelper(w.app, code) // and nothing calls it
		} else {
			w.setUp = append(w.setUp, w.never(code))
		}
		w.needing(w.spell(s))
	}},
	{Mistake{"service registered sometimes", "VXS0906", true}, false, anyBoot, func(w *writer) {
		s := w.newService()
		w.setUp = append(w.setUp, w.sometimes(w.app, w.provide(s)))
		w.needing(w.spell(s))
		w.game.OpenFrame = true
	}},

	{Mistake{"service registered twice", "VXS0907", false}, true, anyBoot, func(w *writer) {
		s := w.newService()
		w.setUp = append(w.setUp, w.provide(s), w.provide(s))
	}},
	{Mistake{"service sometimes registered twice", "VXS0907", true}, true, anyBoot, func(w *writer) {
		s := w.newService()
		w.setUp = append(w.setUp, w.provide(s), w.sometimes(w.app, w.provide(s)))
	}},
	{Mistake{"constructor takes a type twice", "VXS0907", false}, false, anyBoot, func(w *writer) {
		t, name := w.declare("Purse", "type @ struct{ Coins int }"), w.systemName()
		s := service{key: "*" + t, synonym: w.declare("Alias", "type @ = *%s", t), value: "&" + t + "{}"}
		w.setUp = append(w.setUp, w.provide(s))
		check := fmt.Sprintf("if s0 == s1 {\nprintln(%q)\n}", "one value twice: "+name)
		w.newSystem(draft{name: name, marked: true, needs: []string{s.key, w.spell(s)}, check: check}, false)
	}},

	{Mistake{"cycle in a package", "VXS0908", false}, true, anyBoot, func(w *writer) {
		p, word, phase := w.home(), pick(w, "After", "Before"), phaseField(w.IntN(len(phases)))
		names := []string{w.systemName(), w.systemName(), w.systemName(), w.systemName()}[:2+w.IntN(3)]
		for i, name := range names {
			edge := fmt.Sprintf("_ frame.%s[%s]", word, names[(i+1)%len(names)])
			w.declareSystem(draft{name: name, in: p, marked: true, fields: []string{phase, edge}})
		}
	}},
	{Mistake{"cycle across packages", "VXS0908", false}, true, anyBoot, func(w *writer) {
		a := w.declareSystem(draft{in: w.base(), marked: true}).typ
		b := w.declareSystem(draft{in: w.base(), marked: true}).typ
		w.declareSystem(draft{marked: true, fields: []string{w.edge("After", a), w.edge("Before", b)}})
		w.declareSystem(draft{marked: true, fields: []string{w.edge("After", b), w.edge("Before", a)}})
	}},
	{Mistake{"edge to itself", "VXS0908", false}, true, anyBoot, func(w *writer) {
		name := w.systemName()
		w.declareSystem(draft{name: name, marked: true, fields: []string{fmt.Sprintf("_ frame.%s[%s]", pick(w, "After", "Before"), name)}})
	}},
	{Mistake{"edge against the phases", "VXS0908", false}, true, anyBoot, func(w *writer) {
		two, word := w.Perm(len(phases)), "After"
		if two[0] > two[1] {
			word = "Before"
		}
		target := w.declareSystem(draft{marked: true, fields: []string{phaseField(two[1])}})
		edge := w.edge(word, target.typ)
		w.declareSystem(draft{marked: true, fields: []string{phaseField(two[0]), pick(w, edge, w.inherited(edge))}})
	}},
	{Mistake{"two phases", "VXS0908", false}, true, anyBoot, func(w *writer) {
		two := w.Perm(len(phases))
		fields := []string{phaseField(two[0]), phaseField(two[1])}
		if w.oneIn(2) {
			fields = []string{w.inherited(fields[0]), w.inherited(fields[1])}
		}
		w.declareSystem(draft{marked: true, fields: fields})
	}},
	{Mistake{"module gives another phase", "VXS0908", false}, true, anyBoot, func(w *writer) {
		two := w.Perm(len(phases))
		s := w.declareSystem(draft{fields: []string{phaseField(two[0])}})
		w.use(w.declareModule(w.moduleSystem(two[1], w.made(s))))
	}},

	{Mistake{"package not linked", "VXS0909", false}, false, anyBoot, func(w *writer) {
		p := &pkg{name: "weather"}
		w.unlinked = append(w.unlinked, p)
		w.declareSystem(draft{in: p, marked: true})
	}},
}

// perhaps disguises statements on app that are wrong whenever they run, and may put them behind a condition.
func (w *writer) perhaps(code string) string {
	code = w.disguise(w.app, code)
	if w.oneIn(4) {
		w.game.OpenFrame = true
		return w.sometimes(w.app, code)
	}
	return code
}

// needing adds a declared or a composed system that needs key.
func (w *writer) needing(key string) {
	needs := shuffled(w, append(w.someNeeds(), key))
	if w.oneIn(3) {
		s := w.newSystem(draft{needs: needs}, true)
		w.use(w.declareModule(w.moduleSystem(s.phase, w.made(s))))
	} else {
		w.newSystem(draft{marked: true, needs: needs}, false)
	}
}
