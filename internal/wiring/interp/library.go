package interp

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// library calls a function that does not wire and is not followed.
func (m *machine) library(name symbol.Name, args []value) value {
	if v := m.known(name, args); v != nil {
		return v
	}
	if name == "sync Once.Do" && len(args) == 2 {
		m.perhaps(func() { m.invoke(args[1]) })
		return zero{}
	}
	if name == "errors New" || name == "fmt Errorf" {
		m.inspect(args...)
		return &unknown{failure: true}
	}
	if runtimeapi.OnlyReads(name) {
		return m.inspect(args...)
	}
	if slices.ContainsFunc(args, m.hasWiringMethods) {
		m.newEpoch()
	}
	return m.handOver(args)
}

func (m *machine) hasWiringMethods(v value) bool {
	b, ok := v.(*box)
	return ok && slices.ContainsFunc(m.code.Methods(b.typ), func(fn *ir.Func) bool { return fn.Wires })
}

// known returns the result of one of the standard functions with which names
// and lists are commonly put together, or nil.
func (m *machine) known(name symbol.Name, args []value) value {
	if len(args) == 0 {
		if name == "math NaN" {
			return scalar{number: math.NaN()}
		}
		return nil
	}
	switch name {
	case "slices Values", "slices All", "slices Collect", "slices Clone":
		if l := m.asList(args[0]); l.header == nil {
			return m.copyList(l)
		}
	case "slices Concat":
		var all value = zero{}
		for _, it := range m.asList(args[0]).items {
			if it.maybe {
				return m.escape(args...)
			}
			all = m.appended(all, m.load(it.cell))
		}
		return all
	case "maps Keys", "maps Values":
		// Still a map, as their order is not fixed.
		l := m.copyList(m.asList(args[0]))
		l.header = m.newCell(zero{})
		for i, it := range l.items {
			if name == "maps Keys" && it.key != nil {
				l.items[i].cell = m.newCell(it.key)
			}
			l.items[i].key = nil
		}
		return l
	case "slices Sort", "slices SortFunc", "slices SortStableFunc", "slices Reverse", "sort Strings":
		if l, ok := args[0].(*list); ok && l.whole == nil {
			for i, it := range l.items {
				l.items[i].unordered = true
				m.touch(it.cell)
			}
			return m.handOver(args[1:])
		}
		return nil
	case "cmp Or":
		if all, ok := m.scalars(args[0]); ok {
			set := slices.IndexFunc(all, func(s scalar) bool { return s.text != "" || s.number != 0 })
			return append([]scalar{{}}, all...)[set+1]
		}
		return nil
	case "slices Sorted":
		if all, ok := m.scalars(args[0]); ok {
			slices.SortFunc(all, func(a, b scalar) int { return cmp.Or(cmp.Compare(a.text, b.text), cmp.Compare(a.number, b.number)) })
			return m.newList(mapped(all, func(s scalar) value { return s })...)
		}
		return nil
	}
	if name == "slices Clone" || name == "slices Collect" {
		return m.escape(args...)
	}

	first, ok := asScalar(args[0])
	if name == "strings Join" {
		all, known := m.scalars(args[0])
		l := m.asList(args[0])
		if sep := text(args[1]); known && sep.Known && !slices.ContainsFunc(l.items, func(it item) bool { return it.unordered }) {
			return derived(strings.Join(mapped(all, func(s scalar) string { return s.text }), sep.Value))
		}
	}
	if !ok {
		return nil
	}
	switch name {
	case "math Inf":
		return scalar{number: math.Inf(int(first.number))}
	case "strconv Itoa":
		return derived(strconv.Itoa(int(first.number)))
	case "strings ToLower":
		return derived(strings.ToLower(first.text))
	case "strings ToUpper":
		return derived(strings.ToUpper(first.text))
	case "strings TrimSpace":
		return derived(strings.TrimSpace(first.text))
	case "strings Fields":
		return m.newList(mapped(strings.Fields(first.text), derived)...)
	case "strings Split":
		if sep := text(args[1]); sep.Known {
			return m.newList(mapped(strings.Split(first.text, sep.Value), derived)...)
		}
	case "fmt Sprintf":
		return m.sprintf(first.text, args[1])
	}
	return nil
}

// derived returns a computed string, which decides no condition, as what it was made from may not.
func derived(s string) value {
	if len(s) >= maxText {
		return new(unknown)
	}
	return scalar{text: s, soft: true}
}

func (m *machine) sprintf(format string, operands value) value {
	var args []any
	for _, it := range m.asList(operands).items {
		b, ok := m.load(it.cell).(*box)
		if !ok || it.maybe || !isData(b.value) {
			return nil
		}
		// A named type may have a String method.
		switch b.typ {
		case "string":
			args = append(args, text(b.value).Value)
		case "int":
			args = append(args, int(number(b.value).Value))
		default:
			return nil
		}
	}
	return derived(fmt.Sprintf(format, args...))
}

// scalars returns the elements of a list, if all are known.
func (m *machine) scalars(v value) ([]scalar, bool) {
	var all []scalar
	for _, it := range m.asList(v).items {
		s, ok := asScalar(m.load(it.cell))
		if !ok || it.maybe {
			return nil, false
		}
		all = append(all, s)
	}
	return all, true
}

func mapped[T, U any](from []T, f func(T) U) []U {
	to := make([]U, len(from))
	for i, v := range from {
		to[i] = f(v)
	}
	return to
}
