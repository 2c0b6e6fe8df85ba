package games

const addDeclaredAgain = "_ = app.Loop.AddDeclared(app.Services)"

var framePlants = []plant{
	{Mistake{"marked and added by hand", "VXS0901", false}, false, anyBoot, func(w *writer) {
		w.anyTime(w.perhaps(w.addTo("app.Loop", w.newSystem(draft{marker: marker}, false))))
	}},
	{Mistake{"marked and listed in AddEach", "VXS0901", false}, false, anyBoot, func(w *writer) {
		of := w.of(w.newSystem(draft{marker: marker}, false))
		w.anyTime(w.perhaps("_ = app.Loop.AddEach(app.Services, " + of + ")"))
	}},
	{Mistake{"marked and built by a module", "VXS0901", false}, false, anyBoot, func(w *writer) {
		s := w.newSystem(draft{marker: marker}, false)
		w.use(w.declareModule(w.moduleSystem(s.phase, pick(w, w.made(s), w.of(s)))))
	}},
	{Mistake{"marked and added by a constructor", "VXS0901", false}, false, hosted, func(w *writer) {
		s := w.newSystem(draft{marker: marker}, false)
		w.newSystem(draft{marker: marker, needs: []string{"*frame.Loop"}, check: "s0.Add(" + w.instance(s) + ")"}, false)
	}},
	{Mistake{"marked and added by a callback", "VXS0901", false}, false, anyBoot, func(w *writer) {
		w.onKey(w.IntN(2), w.addTo("app.Loop", w.newSystem(draft{marker: marker}, false)))
	}},
	{Mistake{"listed by two modules", "VXS0901", false}, false, anyBoot, func(w *writer) {
		s := w.newSystem(draft{marker: listed}, true)
		w.clash(w.moduleSystem(s.phase, w.of(s)), w.moduleSystem(s.phase, w.of(s)))
	}},
	{Mistake{"AddDeclared again", "VXS0901", false}, false, anyBoot, func(w *writer) {
		w.afterBoot = append(w.afterBoot, w.perhaps(addDeclaredAgain))
	}},
	{Mistake{"AddDeclared in set-up", "VXS0902", false}, false, hosted, func(w *writer) {
		w.setUp = append(w.setUp, w.perhaps(addDeclaredAgain))
	}},
	{Mistake{"built before init", "VXS0902", false}, false, anyBoot, func(w *writer) {
		p := w.home()
		s := w.declareSystem(draft{in: p, marker: marker})
		early := p.declare(w.name("Splash"), "var @ = frame.NewLoop().AddEach(new(service.Registry), frame.Of["+s.typ+"]())")
		w.prelude = append(w.prelude, logMissing(early))
	}},

	{Mistake{"system never added", "VXS0911", false}, false, anyBoot, func(w *writer) {
		w.wantRun(w.declareSystem(pick(w, draft{marker: listed}, draft{fields: []string{phaseField(w.IntN(len(phases)))}})))
	}},
	{Mistake{"target of an edge never added", "VXS0911", false}, false, anyBoot, func(w *writer) {
		s := w.declareSystem(draft{})
		w.declareSystem(draft{marker: marker, fields: []string{w.edge("After", s.typ)}})
		w.wantRun(s)
	}},
	{Mistake{"composition never joined", "VXS0911", false}, false, anyBoot, func(w *writer) {
		s := w.declareSystem(draft{marker: listed})
		build := lines("cfg := gameplay.NewConfig()", w.using(w.declareModule(w.moduleSystem(update, w.of(s)))), "_, err := cfg.Build()", orReturn)
		w.anyTime(w.viaHelper(w.app, build))
	}},
	{Mistake{"module lists a type without a marker", "VXS0913", false}, false, anyBoot, func(w *writer) {
		w.use(w.declareModule(w.moduleSystem(update, w.of(w.declareSystem(draft{})))))
	}},
	{Mistake{"package not linked", "VXS0909", false}, false, anyBoot, func(w *writer) {
		p := &pkg{name: "weather"}
		w.unlinked = append(w.unlinked, p)
		w.declareSystem(draft{in: p, marker: marker})
	}},
}

func (w *writer) wantRun(s system) {
	w.game.Wants = append(w.game.Wants, Want{Line: "ran " + s.typ, Code: "VXS0911"})
}

// perhaps disguises statements on app that are wrong whenever they run, and may put them behind a condition.
func (w *writer) perhaps(code string) string {
	code = w.disguise(w.app, code)
	if w.oneIn(4) {
		return w.sometimes(w.app, code)
	}
	return code
}
