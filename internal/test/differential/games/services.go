package games

import "fmt"

// A service is a key with a value for it.
type service struct {
	key, synonym string // two spellings of one type
	value        string
	plain        bool // for AddValue
}

func (w *writer) newService() service {
	t := w.declare(pick(w, "Grid", "Bank", "Clock", "Store"), "type @ struct{ N int }\n\nfunc (*@) Size() int { return 1 }")
	var s service
	switch w.IntN(8) {
	case 0:
		s = service{key: t, value: t + "{}", plain: true}
	case 1:
		s = service{key: w.newSizer(), value: "&" + t + "{}"}
	case 2:
		box := w.declare("Box", "type @[T any] struct{ Item T }") + "[" + t + "]"
		s = service{key: "*" + box, value: "&" + box + "{}"}
	case 3:
		s = service{key: "map[" + t + "][]byte", synonym: "map[" + t + "][]uint8", value: "map[" + t + "][]byte{}"}
	case 4:
		s = service{key: "func(at " + t + ") any", synonym: "func(" + t + ") interface{}", value: "func(" + t + ") any { return nil }"}
	default:
		s = service{key: "*" + t, value: "&" + t + "{}"}
	}
	if s.synonym == "" {
		s.synonym = w.declare("Alias", "type @ = %s", s.key)
	}
	return s
}

func (w *writer) spell(s service) string { return pick(w, s.key, s.key, s.synonym) }

// register returns a statement that claims the slot of s in a registry.
func (w *writer) register(registry string, s service) string {
	add, key := "service.Add", w.spell(s)
	if s.plain {
		add = "service.AddValue"
	}
	for range w.IntN(5) - 2 {
		add = w.declare("Provide", "func @[T any](r *service.Registry, s T) { %s(r, s) }", add)
	}
	switch w.IntN(4) {
	case 0:
		return fmt.Sprintf("%s(%s, %s())", add, registry, w.declare("Open", "func @() %s { return %s }", key, s.value))
	case 1:
		return fmt.Sprintf("%s(%s)", w.declare("Register", "func @(r *service.Registry) { %s[%s](r, %s) }", add, key, s.value), registry)
	}
	return fmt.Sprintf("%s[%s](%s, %s)", add, key, registry, w.value(key, s.value))
}

func (w *writer) provide(s service) string { return w.disguise(w.app, w.register("app.Services", s)) }

func (w *writer) replace(s service) string {
	return fmt.Sprintf("service.Replace[%s](app.Services, %s)", w.spell(s), s.value)
}

func (w *writer) must(s service) string { return "_ = service.Must[" + w.spell(s) + "](app.Services)" }

// addService adds a service that is there at every boot.
func (w *writer) addService() {
	s := w.newService()
	code := w.provide(s)
	if w.oneIn(5) {
		code = w.either(w.app, code, w.provide(s))
	}
	w.services, w.setUp = append(w.services, s), append(w.setUp, code)
}

// someNeeds returns the keys of some services that are there at every boot.
func (w *writer) someNeeds() []string {
	var keys []string
	for _, s := range shuffled(w, w.services)[:w.IntN(min(3, len(w.services)+1))] {
		keys = append(keys, w.spell(s))
	}
	if w.boot != bareLoop && w.oneIn(6) {
		keys = append(keys, pick(w, "*frame.Loop", "*slog.Logger"))
	}
	return keys
}
