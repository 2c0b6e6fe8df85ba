package differential

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// A share is how many cases, of how many, have some property.
type share struct{ n, of int }

// figures are the shares of a run, by what they count.
type figures map[string]share

const decidableClean = "correct games in a decidable style that are clean under -strict"

func (all figures) count(what string, holds bool) {
	s := all[what]
	if s.of++; holds {
		s.n++
	}
	all[what] = s
}

func (v verdict) has(prefix string) bool {
	return slices.ContainsFunc(v, func(s string) bool { return strings.HasPrefix(s, prefix) })
}

func (all figures) add(g *trial, v verdict) {
	clean := g.findings == nil && g.doubts == nil
	all.count("games with a disagreement of any kind", v != nil)
	if clean {
		all.count("games that are clean under -strict and go wrong", v.has(cleanFailure))
	}
	if g.Mistakes == nil {
		all.count("correct games that are clean under -strict", clean)
		if !g.Undecidable {
			all.count(decidableClean, clean)
		}
	}
	for _, f := range g.findings {
		all.count("findings that are false", v.has(falseFinding+": "+f.Message))
	}
	found, _ := g.found()
	for i, m := range g.Mistakes {
		all.count("mistakes that a plain run finds", found[i])
		all.count("mistakes that -strict finds or doubts", found[i] || g.doubts != nil)
		if !m.Undecidable {
			all.count("mistakes in a decidable style that a plain run finds", found[i])
		}
	}
	if g.fixed != nil {
		all.count("games that their fixes harm", v.has(harmfulFix))
	}
	all.count("games of which a report is wrong", v.has(wrongReport))
}

func (all figures) String() string {
	var b strings.Builder
	for _, what := range slices.Sorted(maps.Keys(all)) {
		s := all[what]
		fmt.Fprintf(&b, "%5d of %5d (%5.1f%%) %s\n", s.n, s.of, 100*float64(s.n)/float64(s.of), what)
	}
	return b.String()
}
