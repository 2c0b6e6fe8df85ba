package games

import (
	"fmt"
	"strings"
)

// BareLoop is the text, in a game without a host, that makes the loop which it runs.
const BareLoop = "Loop: frame.NewLoop()"

type bootKind int

const (
	hostStart bootKind = iota
	hostPlay
	bareLoop
)

func (w *writer) chooseBoot() {
	w.boot = pick(w, hostStart, hostStart, hostPlay, bareLoop)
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
	run := w.declare("Run", "func @() %s", fallible(lines(
		boot,
		w.arrange(w.app, w.afterBoot),
		"if err := app.Loop.Frame(time.Second / 60); err != nil {\nreturn err\n}",
		`println("<frame>" + app.Loop.String() + "</frame>")`,
	)))
	w.main().declare("main", fmt.Sprintf("func @() {\nerr := %s()\n%s\n}", run, orExit))
}

func (w *writer) hostCall(function, first string) string {
	return fmt.Sprintf("app, err := host.%s(%s)\n%s", function, strings.Join(append([]string{first}, w.options...), ", "), orReturn)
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
	world := fmt.Sprintf("&%s{%s, Services: %s}", w.app.typ[1:], BareLoop, pick(w, "new(service.Registry)", "&service.Registry{}"))
	if w.oneIn(2) {
		world = w.declare("Genesis", "func @() %s { return %s }", w.app.typ, world) + "()"
	}
	addDeclared := logMissing("app.Loop.AddDeclared(" + w.provider + ")")
	return lines("app := "+world, w.arrange(w.app, w.setUp), lines(composing...), w.disguise(w.app, addDeclared))
}

func logMissing(activation string) string {
	return fmt.Sprintf("for _, m := range %s.Missing {\nlog.Print(m)\n}", activation)
}

// compose returns the statements on app that build the composition and use it.
func (w *writer) compose() []string {
	uses, first := shuffled(w, w.uses), "gameplay.NewConfig()"
	if n := w.IntN(len(uses) + 1); n > 0 && w.oneIn(2) {
		preset := w.declare("Preset", "func @() *gameplay.Config {\ncfg := %s\n%s\nreturn cfg\n}", first, lines(uses[:n]...))
		uses, first = uses[n:], preset+"()"
	}
	join := "app.Compose(c)"
	if w.boot == bareLoop {
		join = logMissing("c.AddSystems(app.Loop, app.Services)")
	}
	code := lines("cfg := "+first, w.arrange(config, uses), "c, err := cfg.Build()", orReturn, `println("<modules>" + c.String() + "</modules>")`, join)
	if w.lookups != nil {
		code = lines(code, "tags, err := c.BakeTags()", orReturn, "layout := c.Attributes()", "_, _ = tags, layout", lines(w.lookups...))
	}
	return []string{w.viaHelper(w.app, code)}
}
