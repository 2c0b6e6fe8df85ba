package games

var orderPlants = []plant{
	{Mistake{"cycle in a package", "VXS0908", false}, true, anyBoot, func(w *writer) {
		w.ring(2+w.IntN(3), marker)
	}},
	{Mistake{"cycle across packages", "VXS0908", false}, true, anyBoot, func(w *writer) {
		a := w.declareSystem(draft{in: w.base(), marker: marker}).typ
		b := w.declareSystem(draft{in: w.base(), marker: marker}).typ
		w.declareSystem(draft{marker: marker, fields: []string{w.edge("After", a), w.edge("Before", b)}})
		w.declareSystem(draft{marker: marker, fields: []string{w.edge("After", b), w.edge("Before", a)}})
	}},
	{Mistake{"edge to itself", "VXS0908", false}, true, anyBoot, func(w *writer) {
		name := w.systemName()
		w.declareSystem(draft{name: name, marker: marker, fields: []string{plainEdge(pick(w, "After", "Before"), name)}})
	}},
	{Mistake{"edge against the phases", "VXS0908", false}, true, anyBoot, func(w *writer) {
		two, word := w.Perm(len(phases)), "After"
		if two[0] > two[1] {
			word = "Before"
		}
		target := w.declareSystem(draft{marker: marker, fields: []string{phaseField(two[1])}})
		edge := w.edge(word, target.typ)
		w.declareSystem(draft{marker: marker, fields: []string{phaseField(two[0]), pick(w, edge, w.inherited(edge))}})
	}},
	{Mistake{"two phases", "VXS0908", false}, true, anyBoot, func(w *writer) {
		two := w.Perm(len(phases))
		fields := []string{phaseField(two[0]), phaseField(two[1])}
		if w.oneIn(2) {
			fields = []string{w.inherited(fields[0]), w.inherited(fields[1])}
		}
		w.declareSystem(draft{marker: marker, fields: fields})
	}},
	{Mistake{"module gives another phase", "VXS0908", false}, true, anyBoot, func(w *writer) {
		two := w.Perm(len(phases))
		s := w.declareSystem(draft{fields: []string{phaseField(two[0])}})
		w.use(w.declareModule(w.moduleSystem(two[1], w.made(s))))
	}},
	{Mistake{"cycle among hand-added and modules' systems", "VXS0908", false}, true, anyBoot, func(w *writer) {
		ring := w.ring(2, "")
		w.setUp = append(w.setUp, w.addTo("app.Loop", ring[0]))
		if w.oneIn(2) {
			w.use(w.declareModule(w.moduleSystem(update, w.made(ring[1]))))
		} else {
			w.anyTime(w.perhaps(w.addTo("app.Loop", ring[1])))
		}
	}},
	{Mistake{"edge against a module's phase", "VXS0908", false}, true, anyBoot, func(w *writer) {
		late := w.declareSystem(draft{marker: listed})
		early := w.declareSystem(draft{marker: listed, fields: []string{w.edge("After", late.typ)}})
		w.clash(w.moduleSystem(update+1, w.of(late)), w.moduleSystem(update, w.of(early)))
	}},
	{Mistake{"edge to a group that cannot be met", "VXS0908", false}, true, anyBoot, func(w *writer) {
		group, member := w.newGroup(draft{marker: marker})
		owner := w.declareSystem(draft{marker: marker, fields: []string{plainEdge("After", group)}})
		member.fields = append(member.fields, pick(w, phaseField(update+1), w.edge("After", owner.typ)))
		w.declareSystem(member)
	}},
	{Mistake{"group without a member", "VXS0915", false}, false, anyBoot, func(w *writer) {
		group, _ := w.newGroup(draft{})
		owner := w.declareSystem(draft{marker: marker, fields: []string{plainEdge("Before", group)}})
		w.game.Edges = append(w.game.Edges, [2]string{owner.typ, group})
	}},
}

// ring declares n systems whose edges make a cycle.
func (w *writer) ring(n int, marker string) []system {
	p, word := w.home(), pick(w, "After", "Before")
	names, ring := make([]string, n), make([]system, n)
	for i := range names {
		names[i] = w.systemName()
	}
	for i, name := range names {
		ring[i] = w.declareSystem(draft{name: name, in: p, marker: marker, fields: []string{plainEdge(word, names[(i+1)%n])}})
	}
	return ring
}
