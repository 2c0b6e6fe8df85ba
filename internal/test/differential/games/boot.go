package games

import (
	"fmt"
	"slices"
	"strings"
)

type bootKind int

const (
	hostStart bootKind = iota
	hostPlay
	bareLoop
)

// chooseBoot picks a way to boot that suits the mistake, if there is one.
func (w *writer) chooseBoot(p *plant) {
	w.boot = pick(w, hostStart, hostStart, hostPlay, bareLoop)
	if p != nil && !slices.Contains(p.boots, w.boot) {
		w.boot = pick(w, p.boots...)
	}
	if w.oneIn(2) {
		w.screen = "*" + w.base().declare(w.name("Screen"), "type @ struct{ Pixels []byte }")
	}
	w.app, w.provider = handle{"app", "*host.App", true}, "app.Services"
	if w.boot == bareLoop {
		w.app.typ = "*" + w.base().declare(w.name("World"), "type @ struct {\nLoop *frame.Loop\nServices *service.Registry\n}")
	}
}

const (
	orReturn = "if err != nil {\nreturn err\n}"
	orExit   = "if err != nil {\nlog.Fatal(err)\n}"
)

func (w *writer) writeMain() {
	var composing []string
	if w.uses != nil {
		composing = w.compose()
	}
	var boot string
	switch w.boot {
	case hostStart:
		boot = w.start(append(w.setUp, composing...))
	case hostPlay:
		boot = w.play(append(w.setUp, composing...))
	case bareLoop:
		boot = w.bare(composing)
	}
	if w.previews {
		loop, code := w.ownLoop()
		w.afterBoot = append(w.afterBoot, lines(code, w.addDeclared(loop)))
	}
	show, closer := w.declareShow(), "app"
	if w.boot == bareLoop {
		closer = "app.Loop"
	}
	play := fallible("").call("%s(app.Loop)", show)
	run := w.declare("Run", "func @() %s", fallible(lines(
		boot, w.arrange(w.app, w.afterBoot), play, w.playCallbacks(play), w.playScenes(show), fallible("").call("%s.Close()", closer))))

	body := fmt.Sprintf("err := %s()\n%s", run, orExit)
	switch w.IntN(10) {
	case 0:
		body = w.onGoroutine(body)
	case 1: // as a server runs zones, though one at a time, to keep their output apart
		body = "for range 2 {\n" + w.onGoroutine(body) + "\n}"
	}
	w.main().declare("main", lines("func @() {", `println("<game>")`, lines(w.prelude...), "{", body, "}", `println("</game>")`, "}"))
}

// declareShow declares the function that prints a loop and runs one frame of it.
func (w *writer) declareShow() string {
	const step = "(time.Second / 60)"
	frame := pick(w, "l.Frame"+step, "errors.Join(l.Simulate"+step+", l.Draw())")
	if w.screen != "" {
		frame = fmt.Sprintf("errors.Join(l.Simulate%s, frame.DrawOn(l, new(%s)))", step, w.screen[1:])
	}
	return w.declare("Show", "func @(l *frame.Loop) error {\n%s\nreturn %s\n}", `println("<frame>" + l.String() + "</frame>")`, frame)
}

// loopOptions returns arguments for frame.NewLoop.
func (w *writer) loopOptions() string {
	if !w.oneIn(4) {
		return ""
	}
	const update = "func(frame.Tick) error"
	return fmt.Sprintf("frame.Wrap(func(s frame.System, next %s) %[1]s {\n"+
		"return func(t frame.Tick) error {\nprintln(\"wrapped\", frame.Name(s))\nreturn next(t)\n}\n})", update)
}

func (w *writer) hostCall(function string, args ...string) string {
	if w.keep != "" {
		args = append(args, "host.Only("+w.keep+")")
	}
	if options := w.loopOptions(); options != "" {
		args = append(args, "host.LoopOptions("+options+")")
	}
	return fmt.Sprintf("app, err := host.%s(%s)\n%s", function, strings.Join(args, ", "), orReturn)
}

// setUpType returns a value whose method of the given name runs the statements.
func (w *writer) setUpType(method string, statements []string) string {
	pointer := pick(w, "", "*")
	typ := w.declare("Game", "type @ struct{}\n\nfunc (%s@) %s(%s) %s", pointer, method, w.app, fallible(w.arrange(w.app, statements)))
	if w.oneIn(5) {
		typ = w.declare("Sequel", "type @ struct{ %s }", typ)
	}
	return strings.ReplaceAll(pointer, "*", "&") + typ + "{}"
}

func (w *writer) start(setUp []string) string {
	return w.hostCall("Start", w.value("host.Game", w.setUpType("OnInitialise", setUp)))
}

func (w *writer) play(setUp []string) string {
	setUp = shuffled(w, setUp)
	n := w.IntN(len(setUp) + 1)
	contributions := []string{w.setUpType("Contribute", setUp[:n]), w.setUpType("Contribute", setUp[n:])}
	return lines(w.hostCall("Play", w.slice("host.Contribution", contributions)), "err = errors.Join(app.Refused()...)", orReturn)
}

func (w *writer) bare(composing []string) string {
	world := fmt.Sprintf("&%s{Loop: frame.NewLoop(%s), Services: %s}", w.app.typ[1:], w.loopOptions(), pick(w, "new(service.Registry)", "&service.Registry{}"))
	if w.oneIn(2) {
		world = w.declare("Genesis", "func @() %s { return %s }", w.app.typ, world) + "()"
	}
	return lines("app := "+world, w.arrange(w.app, w.setUp), lines(composing...), w.disguise(w.app, w.addDeclared("app.Loop")))
}

func (w *writer) addDeclared(loop string) string {
	if w.keep != "" {
		return logMissing(fmt.Sprintf("%s.AddDeclaredFunc(%s, %s)", loop, w.provider, w.keep))
	}
	return logMissing(fmt.Sprintf("%s.AddDeclared(%s)", loop, w.provider))
}

func logMissing(activation string) string {
	return fmt.Sprintf("for _, m := range %s.Missing {\nlog.Print(m)\n}", activation)
}
