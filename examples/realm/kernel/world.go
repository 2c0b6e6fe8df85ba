package kernel

import (
	"encoding/json"
	"fmt"
	"log"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/runtime/gameplay"
)

// A World is the service that holds the content and the creatures.
type World struct {
	Tags      *gameplay.TagTable
	Content   []gameplay.Definition
	Creatures []*Creature

	alive     gameplay.TagRange
	chronicle *log.Logger
}

// A Creature is one subject of stats and tags.
type Creature struct {
	Name  string
	Stats *gameplay.AttributeSet
	State gameplay.Tag
	Bag   []string
}

// Load makes a world from content that has one definition to a line:
//
//	!Alias {"Field": "value"}
//
// It knows no alias itself: the composition says what each one means.
func Load(c *gameplay.Composition, content string, chronicle *log.Logger) (*World, error) {
	w := &World{chronicle: chronicle}
	var tags []string
	for line := range strings.Lines(content) {
		alias, fields, _ := strings.Cut(strings.TrimPrefix(line, "!"), " ")
		d, ok := c.NewDefinition(alias)
		if !ok {
			return nil, fmt.Errorf("no module of this realm defines !%s", alias)
		}
		if err := json.Unmarshal([]byte(fields), d); err != nil {
			return nil, fmt.Errorf("!%s: %w", alias, err)
		}
		if tagged, ok := d.(interface{ Tags() []string }); ok {
			tags = append(tags, tagged.Tags()...)
		}
		w.Content = append(w.Content, d)
	}

	var err error
	if w.Tags, err = c.BakeTags(tags...); err != nil {
		return nil, err
	}
	w.alive = w.Tags.Range(Alive)
	for _, d := range w.Content {
		if s, ok := d.(*Spawn); ok {
			if err := w.spawn(s, c.Attributes()); err != nil {
				return nil, err
			}
		}
	}
	return w, nil
}

func (w *World) spawn(s *Spawn, layout *gameplay.Layout) error {
	c := &Creature{Name: s.Name, Stats: layout.NewSet(), Bag: slices.Clone(s.Bag)}
	c.State, _ = w.Tags.Tag(Alive)
	for name, value := range s.Stats {
		stat, ok := layout.Attribute(name)
		if !ok {
			return fmt.Errorf("%s has %s, but no module of this realm declares that stat", s.Name, name)
		}
		c.Stats.Set(stat, value)
	}
	w.Creatures = append(w.Creatures, c)
	return nil
}

// Living returns the creatures that are alive.
func (w *World) Living() []*Creature {
	return slices.DeleteFunc(slices.Clone(w.Creatures), func(c *Creature) bool { return !w.alive.Contains(c.State) })
}

// Say adds a line to the chronicle.
func (w *World) Say(format string, args ...any) { w.chronicle.Printf(format, args...) }
