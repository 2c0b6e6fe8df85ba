package gameplay

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/compose"
)

// A TagTable numbers tags so that each is followed by all those below it. The
// same names always get the same numbers. A table never changes, so it is safe
// for concurrent use.
type TagTable struct {
	names  []string // the name of tag n is at n-1
	ranges map[string]TagRange
}

// A Tag is a tag's number in the [TagTable] that it came from, and means
// nothing in another. The zero value is no tag.
type Tag struct{ n uint32 }

// A TagRange is a tag and all those below it. The zero value matches nothing.
type TagRange struct{ first, end uint32 }

// Contains reports whether t is in the range. It costs two integer comparisons.
func (r TagRange) Contains(t Tag) bool { return r.first <= t.n && t.n < r.end }

// Tags returns the modules' tags and their ancestors, each followed by those below it.
func (c *Composition) Tags() []string { return c.tagNames(nil) }

// BakeTags returns a table of the modules' tags, those that the game's content
// adds, and the ancestors of both. The error has a line for each tag from
// content that is badly spelt, or differs from another only in case.
func (c *Composition) BakeTags(fromContent ...string) (*TagTable, error) {
	content := make([]compose.Tag, len(fromContent))
	for i, name := range fromContent {
		content[i].Name = name
	}
	var errs []error
	for _, p := range compose.JudgeContent(c.modules, content) {
		errs = append(errs, errors.New(p.Message))
	}
	if errs != nil {
		return nil, errors.Join(errs...)
	}

	t := &TagTable{names: c.tagNames(content), ranges: map[string]TagRange{}}
	for i, name := range t.names {
		n := uint32(i + 1)
		t.ranges[name] = TagRange{n, n + 1}
		for _, ancestor := range compose.Ancestors(name) {
			t.ranges[ancestor] = TagRange{t.ranges[ancestor].first, n + 1}
		}
	}
	return t, nil
}

func (c *Composition) tagNames(content []compose.Tag) []string {
	tags := slices.Clone(content)
	for _, m := range c.modules {
		tags = append(tags, m.Tags...)
	}
	segments := map[string][]string{}
	for _, tag := range tags {
		for _, name := range append(compose.Ancestors(tag.Name), tag.Name) {
			if segments[name] == nil {
				segments[name] = strings.Split(name, ".")
			}
		}
	}
	// By segment: as plain strings, "Fire-proof" would come between "Fire" and "Fire.Burn".
	return slices.SortedFunc(maps.Keys(segments), func(a, b string) int { return slices.Compare(segments[a], segments[b]) })
}

// Tag returns the tag of the given name, and whether the table has it. Case matters.
func (t *TagTable) Tag(name string) (Tag, bool) {
	r, ok := t.ranges[name]
	return Tag{r.first}, ok
}

// Range returns the tag of the given name and all those below it. For a name
// that the table lacks it returns an empty range, which matches nothing.
func (t *TagTable) Range(name string) TagRange { return t.ranges[name] }

// Name returns the name of a tag of this table, and "" for no tag.
func (t *TagTable) Name(tag Tag) string {
	if tag.n == 0 || int(tag.n) > len(t.names) {
		return ""
	}
	return t.names[tag.n-1]
}

// Names lists the table's tags, each followed by those below it.
func (t *TagTable) Names() []string { return slices.Clone(t.names) }
