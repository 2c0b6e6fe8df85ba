package games

import "fmt"

var servicePlants = []plant{
	{Mistake{"service never registered", "VXS0906", false}, false, anyBoot, func(w *writer) {
		w.needing(w.spell(w.newService()))
	}},
	{Mistake{"service registered as another type", "VXS0906", false}, false, anyBoot, func(w *writer) {
		t := w.newGrid()
		w.setUp = append(w.setUp, w.provide(service{key: "*" + t, synonym: "*" + t, value: "&" + t + "{}"}))
		w.needing(pick(w, t, w.newSizer()))
	}},
	{Mistake{"service registered in dead code", "VXS0906", false}, false, anyBoot, func(w *writer) {
		s := w.newService()
		code := w.provide(s)
		if w.oneIn(2) {
			w.viaHelper(w.app, code) // and nothing calls it
		} else {
			w.setUp = append(w.setUp, w.never(code))
		}
		w.needing(w.spell(s))
	}},
	{Mistake{"service registered too late", "VXS0906", false}, false, anyBoot, func(w *writer) {
		s := w.newService()
		w.afterBoot = append(w.afterBoot, w.provide(s))
		w.needing(w.spell(s))
	}},
	{Mistake{"service registered elsewhere", "VXS0906", false}, false, anyBoot, func(w *writer) {
		s := w.newService()
		w.setUp = append(w.setUp, w.register(pick(w, "service.Child(app.Services)", "new(service.Registry)"), s))
		w.needing(w.spell(s))
	}},
	{Mistake{"Must before Add", "VXS0906", false}, true, anyBoot, func(w *writer) {
		s := w.newService()
		w.anyTime(lines(w.disguise(w.app, w.must(s)), w.provide(s)))
	}},
	{Mistake{"service registered by a slow goroutine", "VXS0906", true}, false, anyBoot, func(w *writer) {
		s := w.newService()
		w.setUp = append(w.setUp, fmt.Sprintf("go func(%s) {\ntime.Sleep(time.Hour)\n%s\n}(app.Services)", registry, w.register(registry.name, s)))
		w.needing(w.spell(s))
	}},
	{Mistake{"service registered by another callback", "VXS0906", true}, true, anyBoot, func(w *writer) {
		s := w.newService()
		w.onKey(0, w.replace(s))
		w.onKey(1, w.must(s))
	}},
	{Mistake{"service registered sometimes", "VXS0906", true}, false, anyBoot, func(w *writer) {
		s := w.newService()
		w.setUp = append(w.setUp, w.sometimes(w.app, w.provide(s)))
		w.needing(w.spell(s))
	}},

	{Mistake{"service registered twice", "VXS0907", false}, true, anyBoot, func(w *writer) {
		s := w.newService()
		w.setUp = append(w.setUp, w.provide(s), w.provide(s))
	}},
	{Mistake{"service sometimes registered twice", "VXS0907", false}, true, anyBoot, func(w *writer) {
		s := w.newService()
		w.setUp = append(w.setUp, w.provide(s), w.sometimes(w.app, w.provide(s)))
	}},
	{Mistake{"constructor takes a type twice", "VXS0907", false}, false, anyBoot, func(w *writer) {
		t, name := w.declare("Purse", "type @ struct{ Coins int }"), w.systemName()
		s := service{key: "*" + t, synonym: w.declare("Alias", "type @ = *%s", t), value: "&" + t + "{}"}
		w.setUp = append(w.setUp, w.provide(s))
		check := fmt.Sprintf("if s0 == s1 {\nprintln(%q)\n}", "one value twice: "+name)
		w.newSystem(draft{name: name, marker: marker, needs: []string{s.key, w.spell(s)}, check: check}, false)
	}},
	{Mistake{"service registered again by a callback", "VXS0907", false}, true, anyBoot, func(w *writer) {
		w.onKey(w.IntN(2), w.register("app.Services", pick(w, w.services...)))
	}},
	{Mistake{"service registered by each call of a callback", "VXS0907", true}, true, anyBoot, func(w *writer) {
		w.onKey(0, w.register("app.Services", w.newService()))
	}},
	{Mistake{"service registered for each tile", "VXS0907", true}, true, anyBoot, func(w *writer) {
		w.setUp = append(w.setUp, w.generateLevel(w.register("app.Services", w.newService())))
	}},

	{Mistake{"nil service", "VXS0914", false}, true, anyBoot, func(w *writer) {
		w.anyTime(w.provide(w.nilService()))
	}},
	{Mistake{"service sometimes nil", "VXS0914", true}, true, anyBoot, func(w *writer) {
		s := w.nilService()
		s.value = w.declare("Open", "func @() %s {\nif %s {\nreturn %s\n}\nreturn &%s{}\n}", s.key, switchedOn, s.value, w.newGrid()) + "()"
		w.anyTime(w.provide(s))
	}},
}

func (w *writer) newGrid() string {
	return w.declare("Grid", "type @ struct{}\n\nfunc (*@) Size() int { return 1 }")
}

func (w *writer) newSizer() string { return w.declare("Sizer", "type @ interface{ Size() int }") }

// nilService returns an interface that holds nothing, or a nil pointer.
func (w *writer) nilService() service {
	key := w.newSizer()
	return service{key: key, synonym: key, value: pick(w, key+"(nil)", "(*"+w.newGrid()+")(nil)")}
}

// needing adds a declared or a composed system that needs key.
func (w *writer) needing(key string) {
	needs := shuffled(w, append(w.someNeeds(), key))
	if w.oneIn(3) {
		w.use(w.declareModule(w.newModuleSystem(needs)))
	} else {
		w.newSystem(draft{marker: marker, needs: needs}, false)
	}
}
