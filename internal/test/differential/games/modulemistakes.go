package games

import (
	"fmt"
	"strings"
)

var modulePlants = []plant{
	{Mistake{"stat declared twice", "VXS0951", false}, true, anyBoot, func(w *writer) {
		name := w.statName()
		if w.oneIn(2) {
			w.use(w.moduleWithStat(name), w.moduleWithStat(name))
		} else {
			w.clash(w.stat(name), w.stat(name))
		}
	}},
	{Mistake{"stat sometimes declared twice", "VXS0951", false}, true, anyBoot, func(w *writer) {
		name := w.statName()
		w.use(w.declareModule(w.stat(name)))
		w.uses = append(w.uses, w.sometimes(config, w.using(w.declareModule(w.stat(name)))))
	}},
	{Mistake{"definition declared twice", "VXS0952", false}, true, anyBoot, func(w *writer) {
		item := w.newDefinition(w.name("Sword"))
		w.clash(w.definition(item), w.definition(item))
	}},
	{Mistake{"dependency not used", "VXS0953", false}, true, anyBoot, func(w *writer) {
		w.use(w.declareModule(w.dependsOn(w.declareModule())))
	}},
	{Mistake{"dependency sometimes used", "VXS0953", true}, true, anyBoot, func(w *writer) {
		needed := w.declareModule()
		w.use(w.declareModule(w.dependsOn(needed)))
		w.uses = append(w.uses, w.sometimes(config, w.using(needed)))
	}},
	{Mistake{"empty contract", "VXS0954", false}, true, anyBoot, func(w *writer) {
		w.use(w.declareModule(w.definition(w.newDefinition(""))))
	}},
	{Mistake{"shared contract", "VXS0954", false}, true, anyBoot, func(w *writer) {
		alias := w.name("Sword")
		item := w.newDefinition(alias)
		w.clash(w.definition(item), w.definition(pick(w, w.newDefinition(alias), w.declare("Relic", "type @ struct{ %s }", item))))
	}},
	{Mistake{"module used twice", "VXS0955", false}, true, anyBoot, func(w *writer) {
		m := w.declareModule(w.stat(w.statName()))
		w.use(m)
		w.use(m)
	}},
	{Mistake{"module sometimes used twice", "VXS0955", false}, true, anyBoot, func(w *writer) {
		m := w.declareModule()
		w.use(m)
		w.uses = append(w.uses, w.sometimes(config, w.using(m)))
	}},
	{Mistake{"malformed stat", "VXS0956", false}, true, anyBoot, func(w *writer) {
		name := w.statName()
		w.use(w.declareModule(pick(w,
			func() string { return w.stat("") },
			func() string { return w.boundedStat(name, 5, 9, 1) },
			func() string { return w.boundedStat(name, pick(w, -1, 101), 0, 100) },
		)()))
	}},
	{Mistake{"malformed tag", "VXS0956", false}, true, anyBoot, func(w *writer) {
		name := w.tagName()
		w.use(w.declareModule(w.tags(w.tagName(), pick(w, "", name+".", strings.Replace(name, ".", "..", 1), name+" "))))
	}},
	{Mistake{"tags differ in case", "VXS0956", false}, true, anyBoot, func(w *writer) {
		name := w.tagName()
		w.clash(w.tags(name), w.tags(strings.ToLower(name)))
	}},
	{Mistake{"name not declared", "VXS0957", false}, false, anyBoot, func(w *writer) {
		stat, tag := w.statName(), w.tagName()
		w.use(w.declareModule(w.stat(stat), w.tags(tag)))
		pick(w,
			func() { w.askForStat(stat + "0") },
			func() { w.askForTag(tag + "0") },
			func() { w.askForTag(unqualified(tag)) },
		)()
	}},
	{Mistake{"name not declared, on pain of a panic", "VXS0957", false}, true, anyBoot, func(w *writer) {
		tag := w.tagName()
		w.use(w.declareModule(w.tags(tag)))
		w.lookups = append(w.lookups, fmt.Sprintf("if _, ok := tags.Tag(%s); !ok {\n%s(%q)\n}", w.text(tag+"0"), pick(w, "panic", "log.Fatal"), "cannot do without "+tag+"0"))
	}},
	{Mistake{"service of an unused module", "VXS0906", false}, false, anyBoot, func(w *writer) {
		s := w.newService()
		w.declareModule(w.moduleService(s))
		w.needing(w.spell(s))
	}},
	{Mistake{"service of a module registered again", "VXS0907", false}, true, anyBoot, func(w *writer) {
		w.use(w.declareModule(w.moduleService(pick(w, w.services...))))
	}},
	{Mistake{"name declared by an unused module", "VXS0957", false}, false, anyBoot, func(w *writer) {
		tag := w.tagName()
		w.declareModule(w.tags(tag))
		w.use(w.declareModule())
		w.askForTag(tag)
	}},
}

// clash makes two declarations in one composition: in two modules, or in one.
func (w *writer) clash(a, b string) {
	if w.oneIn(4) {
		w.use(w.declareModule(a, b))
		return
	}
	w.use(w.declareModule(a))
	w.use(w.declareModule(b))
}
