package interp

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/vixvet/vixvet/internal/wiring/cond"
)

// computeNames works out the functions of strings and numbers, for each value that the arguments may have.
func (m *machine) computeNames(name string, args []value) value {
	switch name {
	case "math NaN":
		return float(math.NaN())
	case "cmp Or":
		var result value = zero{}
		for _, it := range slices.Backward(m.asList(args[0]).items) {
			if !m.fixed(it) {
				return nil
			}
			v := m.load(it.cell)
			result = m.either(m.isNil(v), result, v)
		}
		return result
	}
	function := nameFunction(name)
	if function == nil {
		return nil
	}
	var apply func(known []value) value
	apply = func(known []value) value {
		if len(known) < len(args) {
			return m.split(args[len(known)], func(v value) value { return apply(append(slices.Clip(known), v)) })
		}
		a := &arguments{machine: m, values: known}
		if result := function(a); !a.unknown {
			return result
		}
		if u, ok := known[0].(*unknown); ok && len(known) <= 2 {
			if key, ok := keyOf(known[len(known)-1]); ok || len(known) == 1 {
				return u.part(name + " " + key) // so that two tests of it agree
			}
		}
		return m.derive("vixvet does not work out "+strings.Replace(name, " ", ".", 1), known...)
	}
	return apply(nil)
}

// nameFunction returns the model of a function with which names and numbers are made or tested, or nil.
func nameFunction(name string) func(*arguments) value {
	switch name {
	case "math Inf":
		return func(a *arguments) value { return float(math.Inf(a.integer(0))) }
	case "strconv Itoa":
		return func(a *arguments) value { return a.result(strconv.Itoa(a.integer(0))) }
	case "strings ToLower":
		return func(a *arguments) value { return a.result(strings.ToLower(a.text(0))) }
	case "strings ToUpper":
		return func(a *arguments) value { return a.result(strings.ToUpper(a.text(0))) }
	case "strings TrimSpace":
		return func(a *arguments) value { return a.result(strings.TrimSpace(a.text(0))) }
	case "strings TrimPrefix":
		return func(a *arguments) value { return a.result(strings.TrimPrefix(a.text(0), a.text(1))) }
	case "strings TrimSuffix":
		return func(a *arguments) value { return a.result(strings.TrimSuffix(a.text(0), a.text(1))) }
	case "strings HasPrefix":
		return func(a *arguments) value { return a.truth(strings.HasPrefix(a.text(0), a.text(1))) }
	case "strings HasSuffix":
		return func(a *arguments) value { return a.truth(strings.HasSuffix(a.text(0), a.text(1))) }
	case "strings Contains":
		return func(a *arguments) value { return a.truth(strings.Contains(a.text(0), a.text(1))) }
	case "strings Fields":
		return func(a *arguments) value { return a.list(strings.Fields(a.text(0))) }
	case "strings Split":
		return func(a *arguments) value { return a.list(strings.Split(a.text(0), a.text(1))) }
	case "strings Join":
		return func(a *arguments) value { return a.result(strings.Join(a.texts(0), a.text(1))) }
	case "path Join", "path/filepath Join":
		return func(a *arguments) value { return a.result(path.Join(a.texts(0)...)) }
	case "fmt Sprintf":
		return func(a *arguments) value { return a.result(fmt.Sprintf(a.text(0), a.operands(1)...)) }
	}
	return nil
}

// arguments hands out the arguments of a function of names, and notes if one is not known.
type arguments struct {
	*machine
	values        []value
	unknown, soft bool
}

func (a *arguments) textOf(v value) string {
	t, ok := asText(v)
	a.unknown, a.soft = a.unknown || !ok, a.soft || t.soft
	return t.s
}

func (a *arguments) text(i int) string { return a.textOf(a.values[i]) }

func (a *arguments) integer(i int) int {
	n, ok := asInteger(a.values[i])
	a.unknown = a.unknown || !ok
	return int(n)
}

func (a *arguments) elements(i int) []value {
	return mapped(a.asList(a.values[i]).items, func(it item) value {
		a.unknown = a.unknown || !a.fixed(it)
		return a.load(it.cell)
	})
}

func (a *arguments) texts(i int) []string { return mapped(a.elements(i), a.textOf) }

// operands knows no named type, since that may have a String method.
func (a *arguments) operands(i int) []any {
	return mapped(a.elements(i), func(v value) any {
		b, _ := v.(*box)
		switch b = cmp.Or(b, new(box)); b.typ {
		case "string":
			return a.textOf(b.value)
		case "int":
			if n, ok := asInteger(b.value); ok {
				return int(n)
			}
		}
		a.unknown = true
		return nil
	})
}

func (a *arguments) result(s string) value { return a.machine.text(s, a.soft) }

func (a *arguments) truth(b bool) value {
	a.unknown = a.unknown || a.soft
	return truth(cond.Of(b))
}

func (a *arguments) list(all []string) value {
	if a.unknown = a.unknown || a.soft || len(all) > maxElements; a.unknown {
		return zero{}
	}
	return a.newList(0, mapped(all, a.result)...)
}
