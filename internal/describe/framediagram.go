package describe

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/describe/diagram"
)

// Diagrams returns a diagram of each frame: a column for each phase, with its
// systems in running order. Edges between phases are left out, as the columns imply them.
func (all *Frames) Diagrams() []diagram.Diagram {
	var diagrams []diagram.Diagram
	for _, f := range all.Frames {
		d := f.diagram(all)
		if len(all.Frames) > 1 {
			d.Title = f.title()
		}
		diagrams = append(diagrams, d)
	}
	return diagrams
}

func (f *Frame) diagram(all *Frames) diagram.Diagram {
	var d diagram.Diagram
	add := func(n diagram.Node) {
		column := &d.Columns[len(d.Columns)-1]
		column.Nodes = append(column.Nodes, len(d.Nodes))
		d.Nodes = append(d.Nodes, n)
	}
	nodes := map[*System]int{}
	for i, phase := range f.Phases {
		d.Columns = append(d.Columns, diagram.Column{Title: phase.Name, Follows: i > 0})
		for _, s := range phase.Systems {
			nodes[s] = len(d.Nodes)
			add(s.node(fmt.Sprintf("%d: ", len(nodes))))
		}
	}
	if f.Missing != nil {
		d.Columns = append(d.Columns, diagram.Column{Title: "Will not run"})
		for _, s := range f.Missing {
			n := s.node("")
			n.Style = diagram.Broken
			add(n)
		}
	}
	notes := func(title string, how diagram.Style, texts []string) {
		if len(texts) > 0 {
			d.Columns = append(d.Columns, diagram.Column{Title: title})
		}
		for _, text := range texts {
			add(diagram.Node{Lines: append([]string{""}, wrap(strings.Fields(text), " ")...), Style: how})
		}
	}
	notes("Mistakes", diagram.Broken, slices.Concat(f.Problems, all.Problems))
	notes("Not known from source", diagram.Unsure, slices.Concat(f.Unknown, all.Unknown))

	for _, e := range f.edges {
		edge := diagram.Edge{From: nodes[e[0]], To: nodes[e[1]]}
		if edge.From >= edge.To {
			edge.Style = diagram.Broken
		}
		d.Edges = append(d.Edges, edge)
	}
	for _, c := range f.Conflicts[:min(len(f.Conflicts), maxConflicts)] {
		d.Edges = append(d.Edges, diagram.Edge{From: nodes[c.systems[0]], To: nodes[c.systems[1]], Label: strings.Join(c.Over, ", "), Style: diagram.Warning})
	}
	return d
}

func (s *System) node(number string) diagram.Node {
	n := diagram.Node{Lines: []string{number + s.Name}}
	if origin := map[string]string{byHand: "added by hand", byModule: "from module " + s.Module}[s.Origin]; origin != "" {
		n.Lines = append(n.Lines, origin)
	}
	var needs []string
	for _, service := range s.Services {
		if service.Missing {
			service.Type += " (missing)"
		}
		needs = append(needs, service.Type)
	}
	n.Lines = append(n.Lines, wrap(needs, ", ")...)
	if s.Draws {
		n.Lines = append(n.Lines, "draws")
	}
	if s.Reason != "" {
		n.Lines = append(n.Lines, s.Reason)
	}
	if s.Note != "" {
		n.Lines, n.Style = append(n.Lines, s.Note), diagram.Unsure
	}
	return n
}

// wrap joins words into lines that fit a box.
func wrap(words []string, separator string) []string {
	const width = 30
	var lines []string
	for _, word := range words {
		if last := len(lines) - 1; last >= 0 && len(lines[last])+len(word) < width {
			lines[last] += separator + word
		} else {
			lines = append(lines, word)
		}
	}
	return lines
}
