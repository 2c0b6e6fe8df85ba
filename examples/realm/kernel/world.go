package kernel

import (
	"log"
	"slices"

	"github.com/vixvet/vixvet/runtime/gameplay"
)

// A World is the service that holds the creatures.
type World struct {
	Tags      *gameplay.TagTable
	Creatures []*Creature

	alive     gameplay.TagRange
	chronicle *log.Logger
}

// A Creature is one subject of stats and tags.
type Creature struct {
	Name  string
	Stats *gameplay.AttributeSet
	State gameplay.Tag
	Bag   []Thing
}

// NewWorld returns the world at the start of an encounter.
func NewWorld(e *Encounter, layout *gameplay.Layout, tags *gameplay.TagTable, chronicle *log.Logger) *World {
	w := &World{Tags: tags, alive: tags.Range(Alive), chronicle: chronicle}
	for _, ref := range e.Creatures {
		species := ref.Get()
		c := &Creature{Name: species.Name, Stats: layout.NewSet()}
		c.State, _ = tags.Tag(Alive)
		for stat, value := range species.Stats {
			c.Stats.Set(stat.Attribute(), value)
		}
		for _, thing := range species.Bag {
			c.Bag = append(c.Bag, *thing.Get())
		}
		w.Creatures = append(w.Creatures, c)
	}
	w.Say("%s", e.Opening)
	return w
}

// Living returns the creatures that are alive.
func (w *World) Living() []*Creature {
	return slices.DeleteFunc(slices.Clone(w.Creatures), func(c *Creature) bool { return !w.alive.Contains(c.State) })
}

// Say adds a line to the chronicle.
func (w *World) Say(format string, args ...any) { w.chronicle.Printf(format, args...) }
