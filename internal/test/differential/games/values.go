package games

import (
	"fmt"
	"strconv"
	"strings"
)

// value returns an expression that yields expr, which refers to no local variable.
func (w *writer) value(typ, expr string) string {
	switch w.IntN(10) {
	case 0:
		return w.declare("Shared", "var @ %s = %s", typ, expr)
	case 1:
		return w.declare("Default", "func @() %s { return %s }", typ, expr) + "()"
	case 2:
		return w.declare("Settings", "var @ = struct{ Chosen %s }{Chosen: %s}", typ, expr) + ".Chosen"
	case 3:
		return fmt.Sprintf("%s[%s](%s)", w.declare("Same", "func @[T any](x T) T { return x }"), typ, expr)
	case 4:
		return w.declare("Noisy", "func @() %s {\nprintln(\"effect @\")\nreturn %s\n}", typ, expr) + "()"
	}
	return expr
}

// text returns an expression that yields s.
func (w *writer) text(s string) string {
	switch w.IntN(4) {
	case 0:
		return w.declare("Label", "const @ = %q", s)
	case 1:
		return fmt.Sprintf("%s + %q", w.declare("Prefix", "const @ = %q", s[:len(s)/2]), s[len(s)/2:])
	}
	return w.value("string", strconv.Quote(s))
}

func (w *writer) texts(list []string) []string {
	var exprs []string
	for _, s := range list {
		exprs = append(exprs, w.text(s))
	}
	return exprs
}

// slice returns an expression that yields a slice of exprs.
func (w *writer) slice(elem string, exprs []string) string {
	typ := "[]" + elem
	if w.oneIn(4) {
		code := "var list " + typ
		for _, e := range exprs {
			code += "\nlist = append(list, " + e + ")"
		}
		return w.declare("Collect", "func @() %s {\n%s\nreturn list\n}", typ, code) + "()"
	}
	return w.value(typ, typ+"{"+strings.Join(exprs, ", ")+"}")
}

// each returns statements that use each of exprs once, in order.
func (w *writer) each(elem string, exprs []string, use func(string) string) string {
	switch w.IntN(4) {
	case 0:
		return fmt.Sprintf("for _, item := range (%s) {\n%s\n}", w.slice(elem, exprs), use("item"))
	case 1:
		return fmt.Sprintf("{\nlist := %s\nfor i := range list {\n%s\n}\n}", w.slice(elem, exprs), use("list[i]"))
	case 2:
		var rows []string
		for i, e := range exprs {
			rows = append(rows, fmt.Sprintf("{%d, %s},", i, e))
		}
		table := w.declare("Table", "var @ = []struct{ Rank int; Item %s }{\n%s\n}", elem, lines(rows...))
		return fmt.Sprintf("for _, row := range %s {\n%s\n}", table, use("row.Item"))
	}
	var code []string
	for _, e := range exprs {
		code = append(code, use(e))
	}
	return lines(code...)
}

// pass returns statements that hand exprs, in order, to a variadic method.
func (w *writer) pass(method, elem string, exprs ...string) string {
	call := func(args string) string { return method + "(" + args + ")" }
	switch w.IntN(5) {
	case 0:
		return call(w.slice(elem, exprs) + "...")
	case 1:
		return w.each(elem, exprs, call)
	case 2:
		local := w.name("call")
		return fmt.Sprintf("%s := %s\n%[1]s(%[3]s)", local, method, strings.Join(exprs, ", "))
	}
	return call(strings.Join(exprs, ", "))
}
