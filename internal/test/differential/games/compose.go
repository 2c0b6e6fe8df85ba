package games

// compose returns the statements on app that build the composition and use it.
func (w *writer) compose() []string {
	uses, first := shuffled(w, w.uses), "gameplay.NewConfig()"
	if n := w.IntN(len(uses) + 1); n > 0 && w.oneIn(2) {
		preset := w.declare("Preset", "func @() *gameplay.Config {\ncfg := %s\n%s\nreturn cfg\n}", first, lines(uses[:n]...))
		uses, first = uses[n:], preset+"()"
	}
	code := lines("cfg := "+first, w.arrange(config, uses), "c, err := cfg.Build()", orReturn)
	if w.oneIn(4) { // it is built once, and shared
		shared := w.declare("Rules", "var @ *gameplay.Composition")
		build := w.declare("Build", "func @() %s", fallible(lines(code, shared+" = c")))
		w.prelude, code = append(w.prelude, survive(build+"()", "log.Fatal(err)")), "c := "+shared
	}
	code = lines(code, `println("<modules>" + c.String() + "</modules>")`, w.join())
	if w.lookups != nil {
		code = lines(code, "tags, err := c.BakeTags()", orReturn, "layout := c.Attributes()", "_, _ = tags, layout", lines(w.lookups...))
	}
	return []string{w.viaHelper(w.app, code)}
}

// join returns the statements that hand the composition c to app.
func (w *writer) join() string {
	if w.boot != bareLoop {
		return "app.Compose(c)"
	}
	services := fallible("").call("c.AddServices(app.Services)")
	return lines(services, logMissing("c.AddSystems(app.Loop, app.Services)"))
}
