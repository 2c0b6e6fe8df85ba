package games

import (
	"fmt"
	"slices"
)

// A hook is a method that the loop calls if a system has it.
type hook struct{ name, signature, last string }

var (
	draw      = hook{"Draw", "(frame.Tick) error", "return nil"}
	closer    = hook{"Close", "() error", "return nil"}
	shouldRun = hook{"ShouldRun", "(frame.Tick) bool", "return true"}
	paused    = hook{"ShouldRun", "(frame.Tick) bool", "println(\"paused $\")\nreturn false"}
)

// declareWith declares a system with a hook, which the game wants called.
func (w *writer) declareWith(d draft, receiver string, h hook) system {
	d.methods = append(slices.Clip(d.methods), fmt.Sprintf("func (%s) %s%s {\nprintln(\"called $.%[2]s\")\n%[4]s\n}", receiver, h.name, h.signature, h.last))
	s := w.declareSystem(d)
	w.game.Wants = append(w.game.Wants, Want{Line: "called " + s.typ + "." + h.name, Code: "VXS0912", If: s.typ})
	return s
}

// withHook declares a system that may have a hook.
func (w *writer) withHook(d draft) system {
	if !w.oneIn(4) || d.in != nil {
		return w.declareSystem(d)
	}
	hooks := []hook{draw, closer, shouldRun, paused}
	if w.screen != "" {
		hooks = append(hooks, hook{"Draw", "(" + w.screen + ")", ""}, hook{"Draw", "(" + w.screen + ") error", "return nil"})
	}
	return w.declareWith(d, "@", pick(w, hooks...))
}

var methodPlants = []plant{
	{Mistake{"method with another signature", "VXS0912", false}, false, anyBoot, func(w *writer) {
		canvas := w.declare("Canvas", "type @ struct{}")
		w.declareWith(draft{marker: marker}, pick(w, "@", "*@"), pick(w,
			hook{"Draw", "() error", "return nil"}, hook{"Draw", "(frame.Tick)", ""}, hook{"Draw", "(*" + canvas + ")", ""},
			hook{"Close", "()", ""}, hook{"ShouldRun", "() bool", "return true"}))
	}},
	{Mistake{"pointer method on a value", "VXS0912", false}, false, anyBoot, func(w *writer) {
		s := w.declareWith(draft{value: true}, "*@", pick(w, draw, closer, shouldRun))
		w.anyTime(w.pass("app.Loop.Add", "frame.System", w.value("frame.System", s.typ+"{}")))
	}},
	{Mistake{"Update changes a copy", "VXS0916", false}, false, anyBoot, func(w *writer) {
		s := w.declareSystem(draft{
			marker: marker, value: true, fields: []string{"age int"}, update: pick(w, "s.age++", "s.age += 2", "s.age = 1"),
			methods: []string{"func (s @) Draw(frame.Tick) error {\nif s.age > 0 {\nprintln(\"aged $\")\n}\nreturn nil\n}"},
		})
		w.game.Wants = append(w.game.Wants, Want{Line: "aged " + s.typ, Code: "VXS0916", If: s.typ})
	}},
	{Mistake{"field never set", "VXS0917", false}, true, anyBoot, func(w *writer) {
		grid := w.newGrid()
		s := service{key: w.newSizer(), value: "&" + grid + "{}"}
		s.synonym = s.key
		w.setUp = append(w.setUp, w.provide(s))
		w.declareSystem(pick(w,
			draft{marker: marker, needs: []string{s.key}, fields: []string{"grid " + s.key}, update: "_ = s.grid.Size()"},
			draft{marker: marker, fields: []string{"seen map[int]bool"}, update: "s.seen[1] = true"}))
	}},
}
