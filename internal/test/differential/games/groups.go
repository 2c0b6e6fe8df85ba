package games

// newGroup declares a struct or an interface for edges to name, and returns it with the draft of a member.
func (w *writer) newGroup(member draft) (string, draft) {
	name := w.name("Movers", "Painters")
	if w.oneIn(2) {
		member.methods = []string{"func (@) Is" + name + "() {}"}
		return w.home().declare(name, "type @ interface{ Is@() }"), member
	}
	group := w.home().declare(name, "type @ struct{}")
	member.fields = []string{group}
	if w.oneIn(3) {
		member.fields[0] = w.inherited(group)
	}
	return group, member
}

// addGroup declares two members of a new group, and a system with an edge to it. It returns all three.
func (w *writer) addGroup(d draft) []system {
	typ, member := w.newGroup(d)
	member.at, d.at = w.newPosition(), w.newPosition()
	group := system{typ: typ, position: *member.at, group: true}
	d.fields = []string{w.edgeFrom(*d.at, group)}
	all := []system{w.newSystem(member, false), w.newSystem(member, false), w.newSystem(d, false)}
	w.systems = append(w.systems, group)
	return all
}
