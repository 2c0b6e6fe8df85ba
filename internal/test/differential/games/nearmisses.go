package games

import "fmt"

// nearMisses add what looks like a mistake, and is none.
var nearMisses = []func(*writer){
	(*writer).secondLoop, (*writer).preview, (*writer).shadowedService, (*writer).replacedService, (*writer).turnedOff,
	(*writer).rivalModules, (*writer).declinedModule, (*writer).sharedTag, (*writer).optionalTag,
	(*writer).unknownName, (*writer).unknownModule, (*writer).filtered, (*writer).ownProvider,
	(*writer).lazyService, (*writer).spawningCallback, (*writer).level, (*writer).levelWithSystems,
	(*writer).serviceFromGoroutine, (*writer).closing, (*writer).ringAcrossScenes,
}

// anyTime runs statements on app during set-up or after boot.
func (w *writer) anyTime(code string) {
	list := pick(w, &w.setUp, &w.afterBoot)
	*list = append(*list, code)
}

func (w *writer) ownLoop() (name, declaration string) {
	name = w.name("scene")
	if w.oneIn(2) {
		return name, name + " := " + w.declare("Scene", "func @() *frame.Loop { return frame.NewLoop() }") + "()"
	}
	return name, name + " := frame.NewLoop()"
}

func (w *writer) secondLoop() {
	s := w.newSystem(draft{marker: marker}, false)
	loop, code := w.ownLoop()
	if w.oneIn(2) {
		w.anyTime(lines(code, w.addTo(loop, s)))
	} else {
		w.anyTime(lines(code, fmt.Sprintf("_ = %s.AddEach(service.Child(app.Services), frame.Of[%s]())", loop, s.typ)))
	}
}

func (w *writer) preview() { w.previews = true }

func (w *writer) shadowedService() {
	w.anyTime(w.register("service.Child(app.Services)", pick(w, w.services...)))
}

func (w *writer) replacedService() {
	w.afterBoot = append(w.afterBoot, w.replace(pick(w, w.services...)))
}

func (w *writer) turnedOff() {
	s := w.newSystem(draft{marker: marker}, false)
	w.anyTime(w.never(pick(w, addDeclaredAgain, w.addTo("app.Loop", s), w.register("app.Services", pick(w, w.services...)))))
}

// rivalModules declare one stat, in branches that exclude each other. The two may be one module.
func (w *writer) rivalModules() {
	name := w.statName()
	a, b := w.moduleWithStat(name), w.moduleWithStat(name)
	w.uses = append(w.uses, w.either(config, w.using(a), w.using(pick(w, a, b))))
	w.askForStat(name)
}

// declinedModule would clash with one that is used, and lacks a dependency.
func (w *writer) declinedModule() {
	name, item := w.statName(), w.newDefinition(w.name("Sword"))
	w.use(w.declareModule(w.stat(name), w.definition(item)))
	w.declareModule(w.stat(name), w.definition(item), w.dependsOn(w.declareModule()))
}

func (w *writer) sharedTag() {
	name := w.tagName()
	w.use(w.declareModule(w.tags(name)), w.declareModule(w.tags(name)))
}

func (w *writer) optionalTag() {
	w.use(w.declareModule())
	w.lookups = append(w.lookups, fmt.Sprintf("if _, ok := tags.Tag(%s); ok {\nprintln(\"a mod is installed\")\n}", w.text(w.tagName())))
}

func (w *writer) unknownName() {
	stat, tag := w.statName(), w.tagName()
	w.use(w.declareModule(fmt.Sprintf("b.Attribute(%s+%q, 1).Tag(%[1]s+%[3]q)", unknownEmpty, stat, tag)))
	w.askForStat(stat)
	w.askForTag(tag)
	w.veil("VXS0957")
}

// unknownModule satisfies a dependency with a module that is chosen at run time.
func (w *writer) unknownModule() {
	tag := w.tagName()
	m := w.declareModule(w.tags(tag))
	mods := w.declare("Mods", "var @ = map[string]gameplay.Module{\"\": %s}", w.moduleValue(m))
	w.uses = append(w.uses, fmt.Sprintf("cfg.Use(%s[%s])", mods, unknownEmpty))
	w.use(w.declareModule(w.dependsOn(m)))
	w.askForTag(tag)
	w.veil("VXS0953", "VXS0957")
}

// filtered leaves out a system whose service nothing registers.
func (w *writer) filtered() {
	if w.keep != "" {
		return
	}
	s := w.declareSystem(draft{marker: marker, needs: []string{w.newService().key}})
	w.game.Marked = w.game.Marked[:len(w.game.Marked)-1]
	w.keep = fmt.Sprintf("func(d frame.Declaration) bool { return d.Type() != reflect.TypeFor[%s]() }", s.typ)
}

// ownProvider supplies a service that no call of package service names.
func (w *writer) ownProvider() {
	if w.boot != bareLoop {
		return
	}
	s := w.newService()
	provider := w.declare("Locator", `type @ struct{ Parent service.Provider }

func (l @) Lookup(key reflect.Type) (any, bool) {
	if key == reflect.TypeFor[%s]() {
		return %s, true
	}
	return l.Parent.Lookup(key)
}`, s.key, s.value)
	w.provider = provider + "{Parent: " + w.provider + "}"
	w.newSystem(draft{marker: marker, needs: []string{s.key}}, false)
	w.veil("VXS0906")
}

// lazyService is registered by whichever callback comes first.
func (w *writer) lazyService() {
	s := w.newService()
	for key := range w.callbacks {
		w.onKey(key, fmt.Sprintf("if _, ok := service.Get[%s](app.Services); !ok {\n%s\n}\n%s", w.spell(s), w.provide(s), w.must(s)))
	}
}

func (w *writer) spawningCallback() {
	w.onKey(w.IntN(2), w.addTo("app.Loop", w.declareSystem(draft{})))
}

func (w *writer) level() { w.setUp = append(w.setUp, w.generateLevel(`println("effect of a tile")`)) }

func (w *writer) levelWithSystems() {
	w.setUp = append(w.setUp, w.generateLevel(w.addTo("app.Loop", w.declareSystem(draft{}))))
}

// serviceFromGoroutine is in time only because set-up waits.
func (w *writer) serviceFromGoroutine() {
	s := w.newService()
	w.setUp = append(w.setUp, w.onGoroutine(w.register("app.Services", s)))
	w.newSystem(draft{marker: marker, needs: []string{s.key}}, false)
	w.veil()
}

// closing asks for a service when the app closes, and registers it only after saying so.
func (w *writer) closing() {
	if w.boot != bareLoop {
		s := w.newService()
		w.setUp = append(w.setUp, fmt.Sprintf("app.OnClose(func() %s)\n%s", fallible(w.must(s)), w.register("app.Services", s)))
	}
}

// ringAcrossScenes has a cycle of three systems, of which each scene has two.
func (w *writer) ringAcrossScenes() {
	w.addScenes()
	ring := w.ring(len(w.scenes), listed)
	for i, sc := range w.scenes {
		sc.list = append(sc.list, w.of(ring[i]), w.of(ring[(i+1)%len(ring)]))
	}
}
