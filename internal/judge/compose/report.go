package compose

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

const unknown = "?"

// Report describes a composition: who brought what, and who needs whom. The
// modules may come in any order. An empty name, a NaN and an invalid phase,
// which no built composition has, stand for what source cannot tell and are
// printed as "?".
//
// Only systems keep their order of declaration, since only theirs has an effect.
func Report[K comparable](modules []Module[K]) string {
	if len(modules) == 0 {
		return "No modules\n"
	}
	var (
		sorted   = Sort(modules)
		labels   = labels(modules)
		used     = firstUses(modules)
		needs    = make([][]string, len(modules))
		neededBy = make([][]string, len(modules))
	)
	for i, m := range modules {
		for _, need := range m.Needs {
			name := plain(need.Type)
			if target, ok := used[need.ID]; ok {
				name = labels[target]
				neededBy[target] = append(neededBy[target], noted(labels[i], need.Note))
			} else if need.Type != "" {
				name += " (not used)"
			}
			needs[i] = append(needs[i], noted(name, need.Note))
		}
	}

	var b strings.Builder
	rows := func(heading string, values ...string) {
		for _, v := range values {
			if v != "" {
				fmt.Fprintf(&b, "  %-10s  %s\n", heading, v)
			}
		}
	}
	for n, i := range sorted {
		m := modules[i]
		if n > 0 {
			b.WriteByte('\n')
		}
		fmt.Fprintln(&b, noted(fmt.Sprintf("%s (%s)", plain(m.Name), plain(m.Type)), m.Note))
		rows("needs", strings.Join(set(needs[i]), ", "))
		rows("needed by", strings.Join(set(neededBy[i]), ", "))
		rows("stat", set(describe(m.Stats))...)
		rows("tag", set(describe(m.Tags))...)
		rows("definition", set(describe(m.Definitions))...)
		rows("system", describe(m.Systems)...)
	}
	return b.String()
}

// String returns the stat's line of the report.
func (s Stat) String() string {
	value := func(x float64) string {
		if math.IsNaN(x) {
			return unknown
		}
		return number(x)
	}
	text := plain(s.Name) + " = " + value(s.Initial)
	if !math.IsInf(s.Min, -1) {
		text += ", min " + value(s.Min)
	}
	if !math.IsInf(s.Max, +1) {
		text += ", max " + value(s.Max)
	}
	return noted(text, s.Note)
}

// String returns the tag's line of the report.
func (t Tag) String() string { return noted(plain(t.Name), t.Note) }

// String returns the definition's line of the report.
func (d Definition[K]) String() string {
	return noted(fmt.Sprintf("!%s (%s)", plain(d.Alias), plain(d.Type)), d.Note)
}

// String returns the system's line of the report.
func (s System) String() string {
	phase := unknown
	if s.Phase.Valid() {
		phase = s.Phase.String()
	}
	return noted(plain(s.Type)+" in "+phase, s.Note)
}

func noted(text, note string) string {
	if note == "" {
		return text
	}
	return text + " [" + note + "]"
}

func describe[T fmt.Stringer](items []T) []string {
	lines := make([]string, len(items))
	for i, item := range items {
		lines[i] = item.String()
	}
	return lines
}

func set(values []string) []string {
	slices.Sort(values)
	return slices.Compact(values)
}
