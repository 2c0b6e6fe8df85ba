package games

import "fmt"

// Expressions that source cannot know.
const (
	unknownEmpty = `os.Getenv("GAME_NEVER_SET")`
	switchedOn   = `os.Getenv("` + hardMode + `") != ""`
)

// sometimes returns statements that run code only if the switch is on.
func (w *writer) sometimes(h handle, code string) string {
	const switchedOff = "!(" + switchedOn + ")"
	switch w.IntN(6) {
	case 0:
		return w.orOnError(h, switchedOff, "log.Print(err)", code)
	case 1:
		rescue := fmt.Sprintf("defer func() {\nif p := recover(); p != nil && p != \"gave up\" {\npanic(p)\n}\n}()\nif %s {\npanic(\"gave up\")\n}", switchedOff)
		return w.viaHelper(h, lines(rescue, code))
	case 2:
		return w.orEarlyReturn(h, switchedOff, "", code)
	}
	return fmt.Sprintf("if %s {\n%s\n}", switchedOn, code)
}

// either returns statements that run a or b, as the switch says.
func (w *writer) either(h handle, a, b string) string {
	switch w.IntN(4) {
	case 0:
		return fmt.Sprintf("if %s {\n%s\n} else {\n%s\n}", switchedOn, a, b)
	case 1:
		return fmt.Sprintf("switch os.Getenv(%q) {\ncase \"\":\n%s\ndefault:\n%s\n}", hardMode, b, a)
	case 2:
		return w.orOnError(h, switchedOn, a, b)
	}
	return w.orEarlyReturn(h, switchedOn, a, b)
}

func (w *writer) orEarlyReturn(h handle, condition, then, otherwise string) string {
	leave := "return"
	if functionOf(then+otherwise).result != "" {
		leave = "return nil"
	}
	return w.viaHelper(h, fmt.Sprintf("if %s {\n%s\n%s\n}\n%s", condition, then, leave, otherwise))
}

// orOnError is like orEarlyReturn, but leaves by an error that the caller survives.
func (w *writer) orOnError(h handle, condition, then, otherwise string) string {
	try := w.declare("Try", "func @(%s) %s", h, fallible(lines(fallible("").call("%s", w.failsIf(condition)), otherwise)))
	return survive(try+"("+h.name+")", then)
}

// onGoroutine returns statements that run code on another goroutine, and wait for it.
func (w *writer) onGoroutine(code string) string {
	local := w.name("done")
	if w.oneIn(2) {
		return fmt.Sprintf("var %s sync.WaitGroup\n%[1]s.Go(func() {\n%s\n})\n%[1]s.Wait()", local, code)
	}
	return fmt.Sprintf("%s := make(chan struct{})\ngo func() {\n%s\nclose(%[1]s)\n}()\n<-%[1]s", local, code)
}

// never returns statements in which a constant turns code off.
func (w *writer) never(code string) string {
	return fmt.Sprintf("if %s {\n%s\n}", w.declare("Debug", "const @ = false"), code)
}
