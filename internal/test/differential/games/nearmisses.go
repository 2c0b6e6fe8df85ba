package games

import "fmt"

// nearMisses add what looks like a mistake, and is none.
var nearMisses = []func(*writer){
	(*writer).scene, (*writer).preview, (*writer).shadowedService, (*writer).replacedService, (*writer).turnedOff,
	(*writer).rivalModules, (*writer).declinedModule, (*writer).sharedTag, (*writer).optionalTag,
	(*writer).unknownName, (*writer).unknownModule, (*writer).filteredHost, (*writer).ownProvider,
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

func (w *writer) scene() {
	s := w.newSystem(draft{marked: true}, false)
	loop, code := w.ownLoop()
	if w.oneIn(2) {
		w.anyTime(lines(code, w.addTo(loop, s)))
	} else {
		w.anyTime(lines(code, fmt.Sprintf("_ = %s.AddEach(service.Child(app.Services), frame.Of[%s]())", loop, s.typ)))
	}
}

func (w *writer) preview() {
	loop, code := w.ownLoop()
	w.anyTime(lines(code, "_ = "+loop+".AddDeclared(app.Services)"))
}

func (w *writer) shadowedService() {
	w.anyTime(w.register("service.Child(app.Services)", pick(w, w.services...)))
}

func (w *writer) replacedService() {
	s := pick(w, w.services...)
	w.afterBoot = append(w.afterBoot, fmt.Sprintf("service.Replace[%s](app.Services, %s)", w.spell(s), s.value))
}

func (w *writer) turnedOff() {
	s := w.newSystem(draft{marked: true}, false)
	w.anyTime(w.never(pick(w, addDeclaredAgain, w.addTo("app.Loop", s), w.register("app.Services", pick(w, w.services...)))))
}

// rivalModules declare one stat, in branches that exclude each other. The two may be one module.
func (w *writer) rivalModules() {
	name := w.statName()
	a, b := w.moduleWithStat(name), w.moduleWithStat(name)
	w.uses = append(w.uses, w.either(config, w.using(a), w.using(pick(w, a, b))))
	w.askForStat(name)
	w.game.OpenModules = true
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
	w.game.OpenModules, w.veiled["VXS0957"] = true, true
}

// unknownModule satisfies a dependency with a module that is chosen at run time.
func (w *writer) unknownModule() {
	tag := w.tagName()
	m := w.declareModule(w.tags(tag))
	mods := w.declare("Mods", "var @ = map[string]gameplay.Module{\"\": %s}", w.moduleValue(m))
	w.uses = append(w.uses, fmt.Sprintf("cfg.Use(%s[%s])", mods, unknownEmpty))
	w.use(w.declareModule(w.dependsOn(m)))
	w.askForTag(tag)
	w.game.OpenModules, w.game.OpenFrame = true, true
	w.veiled["VXS0953"], w.veiled["VXS0957"] = true, true
}

// filteredHost leaves out a system whose service nothing registers.
func (w *writer) filteredHost() {
	if w.boot == bareLoop {
		return
	}
	s := w.declareSystem(draft{marked: true, needs: []string{w.newService().key}})
	w.game.Marked = w.game.Marked[:len(w.game.Marked)-1]
	w.options = append(w.options, fmt.Sprintf("host.Only(func(d frame.Declaration) bool { return d.Type() != reflect.TypeFor[%s]() })", s.typ))
	w.game.OpenFrame = true
	for _, code := range []string{"VXS0901", "VXS0906", "VXS0908"} {
		w.veiled[code] = true
	}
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
	w.newSystem(draft{marked: true, needs: []string{s.key}}, false)
	w.game.OpenFrame, w.veiled["VXS0906"] = true, true
}
