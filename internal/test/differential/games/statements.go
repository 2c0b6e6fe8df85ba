package games

import (
	"fmt"
	"strings"
)

// A handle is the variable that statements act on.
type handle struct {
	name, typ string
	fallible  bool // the statements may return an error
}

var (
	builder  = handle{"b", "*gameplay.Builder", false}
	registry = handle{"r", "*service.Registry", false}
	config   = handle{"cfg", "*gameplay.Config", true}
)

func (h handle) String() string { return h.name + " " + h.typ }

// A function is statements made into a function's body.
type function struct{ result, body string }

func functionOf(code string) function {
	if strings.Contains(code, "return err") {
		return fallible(code)
	}
	return function{"", "{\n" + code + "\n}"}
}

func fallible(code string) function { return function{"error", "{\n" + code + "\nreturn nil\n}"} }

func (f function) String() string { return f.result + " " + f.body }

// call returns the statement that makes a call of f, and passes on its error.
func (f function) call(format string, args ...any) string {
	call := fmt.Sprintf(format, args...)
	if f.result == "" {
		return call
	}
	return "if err := (" + call + "); err != nil {\nreturn err\n}"
}

// disguise returns statements that run code exactly once, error exits aside.
func (w *writer) disguise(h handle, code string) string {
	for range w.IntN(3) {
		code = pick(w, disguises...)(w, h, code)
	}
	return code
}

// arrange returns statements that run each piece once, in any order.
func (w *writer) arrange(h handle, pieces []string) string {
	pieces = shuffled(w, pieces)
	var groups []string
	for len(pieces) > 0 {
		n := 1 + w.IntN(min(3, len(pieces)))
		if n > 1 && w.oneIn(3) {
			groups = append(groups, w.viaTable(h, pieces[:n]))
		} else {
			groups = append(groups, w.disguise(h, lines(pieces[:n]...)))
		}
		pieces = pieces[n:]
	}
	return lines(groups...)
}

var disguises = []func(*writer, handle, string) string{
	(*writer).viaHelper, (*writer).viaHelper, (*writer).viaClosure, (*writer).viaField, (*writer).viaMethod,
	(*writer).viaGlobal, (*writer).viaCallback, (*writer).viaConstant, (*writer).afterErrorExit, (*writer).afterSurvivedError,
}

func (w *writer) viaHelper(h handle, code string) string {
	f := functionOf(code)
	return f.call("%s(%s)", w.declare("Wire", "func @(%s) %s", h, f), h.name)
}

func (w *writer) viaClosure(h handle, code string) string {
	f, local := functionOf(code), w.name("step")
	switch w.IntN(3) {
	case 0:
		return f.call("func() %s()", f)
	case 1:
		return lines(fmt.Sprintf("%s := func() %s", local, f), f.call("%s()", local))
	}
	return f.call("%s(%s)()", w.declare("Bind", "func @(%s) func() %s {\nreturn func() %s\n}", h, f.result, f), h.name)
}

func (w *writer) viaField(h handle, code string) string {
	f := functionOf(lines(h.name+" := s.Held", "_ = "+h.name, code))
	holder := w.declare("Holder", "type @ struct{ Held %s }\n\nfunc (s *@) Run() %s", h.typ, f)
	if w.oneIn(2) {
		return f.call("(&%s{Held: %s}).Run()", holder, h.name)
	}
	local := w.name("holder")
	return lines(fmt.Sprintf("var %s %s\n%[1]s.Held = %[3]s", local, holder, h.name), f.call("%s.Run()", local))
}

func (w *writer) viaMethod(h handle, code string) string {
	f, local := functionOf(code), w.name("step")
	part := w.declare("Part", "type @ struct{}\n\nfunc (@) Run(%s) %s", h, f)
	if w.oneIn(3) {
		part = w.declare("Outer", "type @ struct{ %s }", part)
	}
	switch w.IntN(3) {
	case 0:
		return lines(fmt.Sprintf("%s := %s{}.Run", local, part), f.call("%s(%s)", local, h.name))
	case 1:
		return f.call("%s.Run(%[1]s{}, %s)", part, h.name)
	}
	return lines(fmt.Sprintf("var %s interface{ Run(%s) %s } = %s{}", local, h.typ, f.result, part), f.call("%s.Run(%s)", local, h.name))
}

func (w *writer) viaGlobal(h handle, code string) string {
	current := w.declare("Current", "var @ %s", h.typ)
	f := functionOf(lines(h.name+" := "+current, "_ = "+h.name, code))
	return lines(current+" = "+h.name, f.call("%s()", w.declare("Wire", "func @() %s", f)))
}

func (w *writer) viaCallback(h handle, code string) string {
	f := functionOf(code)
	with := w.declare("With", "func @[T any](x T, do func(T) %s) %s", f.result, functionOf(f.call("do(x)")))
	return f.call("%s(%s, func(%s) %s)", with, h.name, h, f)
}

func (w *writer) viaConstant(_ handle, code string) string {
	return fmt.Sprintf("if %s {\n%s\n}", w.declare("Enabled", "const @ = true"), code)
}

func (w *writer) afterErrorExit(h handle, code string) string {
	if !h.fallible {
		return code
	}
	if w.boot == hostPlay { // which boots without the rest of a contribution that fails
		w.veil("VXS0906", "VXS0907")
	}
	return lines(fallible("").call("%s", w.failsIf(unknownEmpty+` != ""`)), code)
}

func (w *writer) afterSurvivedError(_ handle, code string) string {
	return lines(survive(w.failsIf(switchedOn), "log.Print(err)"), code)
}

// failsIf returns a call that yields an error if the condition holds.
func (w *writer) failsIf(condition string) string {
	return w.declare("Check", "func @() error {\nif %s {\nreturn errors.New(\"no assets\")\n}\nreturn nil\n}", condition) + "()"
}

func survive(call, handling string) string {
	return fmt.Sprintf("if err := (%s); err != nil {\n%s\n}", call, handling)
}

func (w *writer) viaTable(h handle, pieces []string) string {
	makeFunction := functionOf
	if functionOf(lines(pieces...)).result != "" {
		makeFunction = fallible
	}
	var steps []string
	for _, code := range pieces {
		steps = append(steps, w.declare("Step", "func @(%s) %s", h, makeFunction(code)))
	}
	f := makeFunction("")
	return w.each(fmt.Sprintf("func(%s) %s", h.typ, f.result), steps, func(step string) string { return f.call("%s(%s)", step, h.name) })
}
