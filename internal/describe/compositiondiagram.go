package describe

import (
	"cmp"
	"fmt"

	"github.com/vixvet/vixvet/internal/describe/diagram"
)

// Diagrams returns a diagram of each composition, with an arrow from each module to those that it needs.
func (all *Compositions) Diagrams() []diagram.Diagram {
	var diagrams []diagram.Diagram
	for _, c := range all.Compositions {
		d := c.diagram()
		if len(all.Compositions) > 1 {
			d.Title = c.title()
		}
		diagrams = append(diagrams, d)
	}
	return diagrams
}

func (c *Composition) diagram() diagram.Diagram {
	var d diagram.Diagram
	nodes := map[*Module]int{}
	for i, m := range c.Modules {
		nodes[m] = i
		d.Nodes = append(d.Nodes, m.node())
	}
	absent := map[string]int{}
	for i, m := range c.Modules {
		drawn := map[int]bool{}
		for _, need := range m.Needs {
			edge := diagram.Edge{From: i}
			if need.Note != "" {
				edge.Style = diagram.Unsure
			}
			var shown bool
			if edge.To, shown = nodes[need.module]; !shown && need.Used {
				continue // left out by -why
			} else if !shown {
				if edge.To, shown = absent[need.Name]; !shown {
					edge.To, absent[need.Name] = len(d.Nodes), len(d.Nodes)
					d.Nodes = append(d.Nodes, absentNode(need))
				}
			}
			if !drawn[edge.To] {
				drawn[edge.To] = true
				d.Edges = append(d.Edges, edge)
			}
		}
	}
	return d
}

func absentNode(need Need) diagram.Node {
	if need.Name == "" {
		return diagram.Node{Lines: []string{"?", unknown}, Style: diagram.Unsure}
	}
	return diagram.Node{Lines: []string{need.Name, "not used"}, Style: diagram.Broken}
}

func (m *Module) node() diagram.Node {
	n := diagram.Node{Lines: []string{m.label}}
	row := func(kind string, names []string) {
		const shown = 6
		if more := len(names) - shown; more > 1 {
			names = append(names[:shown], fmt.Sprintf("%d more", more))
		}
		if names != nil {
			names[0] = kind + ": " + names[0]
			n.Lines = append(n.Lines, wrap(names, ", ")...)
		}
	}
	row("stats", labels(m.Stats))
	row("tags", labels(m.Tags))
	row("definitions", labels(m.Definitions))
	row("systems", labels(m.Systems))
	if m.Note != "" {
		n.Lines, n.Style = append(n.Lines, m.Note), diagram.Unsure
	}
	return n
}

func (i Item) label() string { return cmp.Or(i.Name, "?") }

func labels[T interface{ label() string }](items []T) []string {
	var names []string
	for _, item := range items {
		names = append(names, item.label())
	}
	return names
}
