package games

import (
	"fmt"
	"strconv"
)

type module struct {
	typ     string
	pointer bool   // its methods have pointer receivers
	fields  string // of its literal
}

// declareModule declares a module whose Configure runs the statements, which act on b.
func (w *writer) declareModule(statements ...string) module {
	m := module{pointer: w.oneIn(3)}
	receiver := "@"
	if m.pointer {
		receiver = "*@"
	}
	m.typ = w.declare(pick(w, "Combat", "Items", "Magic", "Quests"),
		"type @ struct{}\n\n"+moduleMethods, receiver, w.arrange(builder, statements))
	return m
}

const moduleMethods = "func (%s) Name() string { return \"@\" }\n\nfunc (m %[1]s) Configure(b *gameplay.Builder) {\n%s\n}"

// configuredModule declares a module whose fields say what it declares: a stat
// of the given name, and perhaps a tag.
func (w *writer) configuredModule(stat string) module {
	configure := fmt.Sprintf("b.Attribute(m.Stat, float64(m.Slots), gameplay.Max(float64(2*m.Slots)))\nif m.Tagged {\n%s\n}", w.tags(w.tagName()))
	return module{
		typ:     w.declare("Inventory", "type @ struct {\nStat string\nSlots int\nTagged bool\n}\n\n"+moduleMethods, "*@", configure),
		pointer: true,
		fields:  fmt.Sprintf("Stat: %s, Slots: %d, Tagged: %t", w.text(stat), w.IntN(9), w.oneIn(2)),
	}
}

// moduleWithStat declares a module that has a stat of the given name.
func (w *writer) moduleWithStat(name string) module {
	if w.oneIn(2) {
		return w.configuredModule(name)
	}
	return w.declareModule(w.stat(name))
}

func (w *writer) moduleValue(m module) string {
	if m.pointer || w.oneIn(3) {
		return w.value("gameplay.Module", "&"+m.typ+"{"+m.fields+"}")
	}
	return w.value("gameplay.Module", m.typ+"{}")
}

func (w *writer) moduleValues(modules []module) []string {
	var values []string
	for _, m := range modules {
		values = append(values, w.moduleValue(m))
	}
	return values
}

// using returns statements on cfg that use the modules.
func (w *writer) using(modules ...module) string {
	return w.pass("cfg.Use", "gameplay.Module", w.moduleValues(modules)...)
}

func (w *writer) use(modules ...module) { w.uses = append(w.uses, w.using(modules...)) }

func (w *writer) dependsOn(modules ...module) string {
	return w.pass("b.DependsOn", "gameplay.Module", w.moduleValues(modules)...)
}

func (w *writer) statName() string { return w.name("Health", "Mana", "Haste") }

func (w *writer) tagName() string { return w.name("State", "Damage") + "." + w.name("Fire", "Stunned") }

func (w *writer) stat(name string) string {
	return w.boundedStat(name, 1+w.IntN(9), 0, 10+w.IntN(90))
}

func (w *writer) boundedStat(name string, initial, low, high int) string {
	if w.oneIn(3) {
		table := w.declare("Stats", "var @ = []struct{ Name string; Start, Low, High float64 }{{%s, %d, %d, %d}}", w.text(name), initial, low, high)
		return fmt.Sprintf("for _, s := range %s {\nb.Attribute(s.Name, s.Start, gameplay.Min(s.Low), gameplay.Max(s.High))\n}", table)
	}
	return fmt.Sprintf("b.Attribute(%s, %s, gameplay.Min(%d), %s)", w.text(name), w.value("float64", strconv.Itoa(initial)),
		low, w.value("gameplay.AttributeOption", fmt.Sprintf("gameplay.Max(%d)", high)))
}

func (w *writer) tags(names ...string) string { return w.pass("b.Tag", "string", w.texts(names)...) }

func (w *writer) newDefinition(alias string) string {
	return w.declare("Item", "type @ struct{ Weight int }\n\nfunc (@) DataContract() string { return %s }", w.text(alias))
}

func (w *writer) definition(typ string) string {
	return w.pass("b.Definition", "gameplay.Definition", w.value("gameplay.Definition", pick(w, "", "&")+typ+"{}"))
}

func (w *writer) moduleSystem(phase int, declaration string) string {
	return fmt.Sprintf("b.System(%s, %s)", w.value("frame.Phase", "frame."+phases[phase]), declaration)
}

// askForTag looks a tag up without reading whether there is one.
func (w *writer) askForTag(name string) {
	test := pick(w, "tags.Range(%s) == (gameplay.TagRange{})", "tag, _ := tags.Tag(%s); tag == (gameplay.Tag{})")
	w.ask(handle{name: "tags", typ: "*gameplay.TagTable"}, test, name)
}

func (w *writer) askForStat(name string) {
	w.ask(handle{name: "layout", typ: "*gameplay.Layout"}, "stat, _ := layout.Attribute(%s); stat == (gameplay.Attribute{})", name)
}

func (w *writer) ask(h handle, test, name string) {
	const lookUp = "if %s {\nprintln(\"no such name:\", %s)\n}"
	code := fmt.Sprintf(lookUp, fmt.Sprintf(test, w.text(name)), strconv.Quote(name))
	if w.oneIn(3) {
		find := w.declare("Find", "func @(%s, name string) {\n"+lookUp+"\n}", h, fmt.Sprintf(test, "name"), "name")
		code = fmt.Sprintf("%s(%s, %s)", find, h.name, w.text(name))
	}
	w.lookups = append(w.lookups, w.disguise(h, code))
}

func (w *writer) addModules() {
	for range 1 + w.IntN(3) {
		var statements []string
		if len(w.modules) > 0 && w.oneIn(2) {
			statements = append(statements, w.dependsOn(shuffled(w, w.modules)[:1+w.IntN(len(w.modules))]...))
		}
		for range 1 + w.IntN(3) {
			statements = append(statements, w.newItem())
		}
		w.modules = append(w.modules, w.declareModule(statements...))
	}
	if w.oneIn(3) {
		name := w.statName()
		w.modules = append(w.modules, w.configuredModule(name))
		w.askForStat(name)
	}
	modules := shuffled(w, w.modules)
	n := 1 + w.IntN(len(modules))
	if w.use(modules[:n]...); n < len(modules) {
		w.use(modules[n:]...)
	}
}

// newItem returns statements on b that declare something new.
func (w *writer) newItem() string {
	switch w.IntN(6) {
	case 0:
		name := w.statName()
		w.askForStat(name)
		return w.stat(name)
	case 1:
		name := w.tagName()
		w.askForTag(pick(w, name, Name.FindString(name)))
		return w.tags(name, w.tagName())
	case 2:
		return w.definition(w.newDefinition(w.name("Sword")))
	case 3:
		s := w.newService()
		return lines(w.moduleService(s), w.newModuleSystem(append(w.someNeeds(), s.key)))
	}
	return w.newModuleSystem(w.someNeeds())
}

func (w *writer) newModuleSystem(needs []string) string {
	s := w.newSystem(draft{marker: pick(w, "", listed), needs: needs}, true)
	return w.moduleSystem(s.phase, w.made(s))
}

// moduleService returns a statement on b that registers s.
func (w *writer) moduleService(s service) string {
	add := fmt.Sprintf("(%s) %s", registry, fallible(w.disguise(registry, w.register(registry.name, s))))
	if w.oneIn(2) {
		return "b.Services(" + w.declare("Supply", "func @%s", add) + ")"
	}
	return "b.Services(func" + add + ")"
}
