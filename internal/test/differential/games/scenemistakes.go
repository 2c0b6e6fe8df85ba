package games

// inScenes returns a kind of mistake that takes one scene, and perhaps another.
func inScenes(m Mistake, fatal bool, write func(w *writer, sc, other *scene)) plant {
	return plant{m, fatal, anyBoot, func(w *writer) {
		w.addScenes()
		defer func(systems []system) { w.systems = systems }(w.systems)
		w.systems = nil
		scenes := shuffled(w, w.scenes)
		write(w, scenes[0], scenes[1])
	}}
}

var scenePlants = []plant{
	inScenes(Mistake{"scene lists a system twice", "VXS0901", false}, false, func(w *writer, sc, _ *scene) {
		s := w.newSystem(draft{marker: listed}, false)
		sc.list = append(sc.list, w.of(s), w.of(s))
	}),
	inScenes(Mistake{"scene lists a system and adds it", "VXS0901", false}, false, func(w *writer, sc, _ *scene) {
		s := w.newSystem(draft{marker: listed}, false)
		sc.list, sc.after = append(sc.list, w.of(s)), append(sc.after, w.addTo("app.Loop", s))
	}),
	inScenes(Mistake{"scene needs another's service", "VXS0906", false}, false, func(w *writer, sc, other *scene) {
		s := w.newService()
		other.before = append(other.before, w.provideLocally(s))
		w.listNeeding(sc, w.spell(s))
	}),
	inScenes(Mistake{"scene registers a service too late", "VXS0906", false}, false, func(w *writer, sc, _ *scene) {
		s := w.newService()
		sc.after = append(sc.after, w.provideLocally(s))
		w.listNeeding(sc, w.spell(s))
	}),
	inScenes(Mistake{"scene needs what a later one registers", "VXS0906", true}, false, func(w *writer, _, _ *scene) {
		s := w.newService()
		w.scenes[2].before = append(w.scenes[2].before, w.replace(s))
		w.listNeeding(w.scenes[1], w.spell(s))
	}),
	inScenes(Mistake{"scene registers a service on each visit", "VXS0907", true}, true, func(w *writer, _, _ *scene) {
		w.scenes[0].before = append(w.scenes[0].before, w.register("app.Services", w.newService()))
	}),
	inScenes(Mistake{"cycle in a scene", "VXS0908", false}, true, func(w *writer, sc, _ *scene) {
		for _, s := range w.ring(2+w.IntN(2), pick(w, "", listed)) {
			sc.list = append(sc.list, w.made(s))
		}
	}),
	inScenes(Mistake{"scene lists a type without a marker", "VXS0913", false}, false, func(w *writer, sc, _ *scene) {
		sc.list = append(sc.list, w.of(w.declareSystem(draft{})))
	}),
	inScenes(Mistake{"edge to another scene", "VXS0915", false}, false, func(w *writer, sc, other *scene) {
		target := w.declareSystem(draft{marker: listed})
		owner := w.declareSystem(draft{marker: listed, fields: []string{w.edge("After", target.typ)}})
		sc.list, other.list = append(sc.list, w.of(owner)), append(other.list, w.of(target))
		w.game.Edges = append(w.game.Edges, [2]string{owner.typ, target.typ})
	}),
}
