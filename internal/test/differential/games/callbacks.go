package games

import "fmt"

// onKey runs statements on app whenever the player presses a key, which is 0 or 1.
func (w *writer) onKey(key int, code string) { w.callbacks[key] = append(w.callbacks[key], code) }

// eachKey returns a loop that runs code with each key that the player presses.
func eachKey(code ...string) string {
	return fmt.Sprintf("for _, pressed := range os.Getenv(%q) {\nkey := int(pressed - '0')\n%s\n}", keys, lines(code...))
}

// playCallbacks returns statements on app that store the callbacks, call those that the player picks, and then run more.
func (w *writer) playCallbacks(more string) string {
	if w.callbacks[0] == nil && w.callbacks[1] == nil {
		return ""
	}
	var handlers [2]string
	for key, pieces := range w.callbacks {
		handlers[key] = "func() " + fallible(w.arrange(w.app, pieces)).String()
	}
	const handler = "func() error"
	store, call := fmt.Sprintf("buttons := []%s{%s, %s}", handler, handlers[0], handlers[1]), "buttons[key]()"
	switch w.IntN(3) {
	case 0:
		store = fmt.Sprintf("buttons := map[int]%s{}\nbuttons[0] = %s\nbuttons[1] = %s", handler, handlers[0], handlers[1])
	case 1:
		bus := w.declare("Bus", `type @ struct{ handlers map[int][]%s }

func (b *@) On(event int, f %[1]s) {
	if b.handlers == nil {
		b.handlers = map[int][]%[1]s{}
	}
	b.handlers[event] = append(b.handlers[event], f)
}

func (b *@) Emit(event int) %s`, handler, fallible("for _, f := range b.handlers[event] {\n"+fallible("").call("f()")+"\n}"))
		store, call = fmt.Sprintf("var bus %s\nbus.On(0, %s)\nbus.On(1, %s)", bus, handlers[0], handlers[1]), "bus.Emit(key)"
	}
	return lines(store, eachKey(fallible("").call("%s", call)), more)
}
