package vxdef

import (
	"fmt"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/compose"
)

// A spelling is one way to write a tag's last segment, and where it is first found.
type spelling[K comparable] struct {
	segment string
	count   int
	file    *File[K] // nil if a module declares it
	at      Span
}

// tags returns the tags that are mentioned, and reports those that differ from
// another only in case. The right spelling is the modules', or else the commonest.
func (l *linker[K]) tags() []string {
	var names []string
	mentioned := map[string]*spelling[K]{}
	for _, f := range l.files {
		for _, m := range f.Tags {
			if mentioned[m.Name] == nil {
				names, mentioned[m.Name] = append(names, m.Name), &spelling[K]{file: f, at: m.At}
			}
			mentioned[m.Name].count++
		}
	}

	spellings := spellings[K]{}
	for _, name := range l.Tags {
		spellings.add(name, spelling[K]{})
	}
	for _, name := range names {
		spellings.add(name, *mentioned[name])
	}
	clashes := map[string]string{}
	for _, name := range names {
		if right, witness := spellings.correct(name); right != name {
			where := "as a module declares it"
			if witness.file != nil {
				where = fmt.Sprintf("as in %s:%d", l.path(witness.file), witness.at.Line)
			}
			clashes[name] = fmt.Sprintf("the tag %s differs from another only in case; write %s, %s", quote(name), quote(right), where)
		}
	}
	for _, f := range l.files {
		for _, m := range f.Tags {
			if clash := clashes[m.Name]; clash != "" {
				l.report(BadName, f, m.At, "%s", clash)
			}
		}
	}
	return names
}

// spellings holds the spellings of each tag and ancestor, by its folded name.
type spellings[K comparable] map[string][]spelling[K]

func (all spellings[K]) add(tag string, s spelling[K]) {
next:
	for _, name := range append(compose.Ancestors(tag), tag) {
		folded := compose.FoldTag(name)
		s.segment = lastSegment(name)
		for i, known := range all[folded] {
			if known.segment == s.segment {
				all[folded][i].count += s.count
				continue next
			}
		}
		all[folded] = append(all[folded], s)
	}
}

// correct returns the right spelling of a tag that was added, and that of the first segment that it changed.
func (all spellings[K]) correct(tag string) (right string, witness spelling[K]) {
	var segments []string
	for _, name := range append(compose.Ancestors(tag), tag) {
		rivals := all[compose.FoldTag(name)]
		best := rivals[0]
		for _, s := range rivals {
			if best.file != nil && s.count > best.count {
				best = s
			}
		}
		if best.segment != lastSegment(name) && witness.segment == "" {
			witness = best
		}
		segments = append(segments, best.segment)
	}
	return strings.Join(segments, "."), witness
}

func lastSegment(tag string) string { return tag[strings.LastIndexByte(tag, '.')+1:] }
