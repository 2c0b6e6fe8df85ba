package diagram

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A room says how much of some diagrams may be drawn.
type room struct {
	details      bool // whether a node keeps the lines below its title
	nodes, edges int
}

func roomFor(diagrams []Diagram) room {
	all := room{details: true}
	for _, d := range diagrams {
		all.nodes, all.edges = all.nodes+len(d.Nodes), all.edges+len(d.Edges)
	}
	return all
}

// less returns the next smaller room to try: first with no more edges than
// Mermaid has links for, then without details, then with fewer nodes.
func (r room) less(diagrams []Diagram) room {
	links := maxLinks
	for _, d := range diagrams {
		links -= max(len(d.Columns)-1, 0) // which join the columns
	}
	switch links = max(links, maxLinks/2); {
	case r.edges > links:
		r.edges = links
	case r.details:
		r.details = false
	default:
		r.nodes, r.edges = r.nodes*19/20, r.edges*19/20
	}
	return r
}

// abridge returns what there is room for, and a last diagram that says what is missing, if anything is.
func (r room) abridge(diagrams []Diagram) []Diagram {
	var nodes, edges []item
	for i, d := range diagrams {
		for j, n := range d.Nodes {
			nodes = append(nodes, item{i, j, n.Style})
		}
	}
	keptNodes := worst(nodes, r.nodes)
	for i, d := range diagrams {
		for j, e := range d.Edges {
			if keptNodes[[2]int{i, e.From}] && keptNodes[[2]int{i, e.To}] {
				edges = append(edges, item{i, j, e.Style})
			}
		}
	}
	keptEdges := worst(edges, r.edges)

	var abridged []Diagram
	for i, d := range diagrams {
		part := d.only(func(n int) bool { return keptNodes[[2]int{i, n}] }, func(e int) bool { return keptEdges[[2]int{i, e}] })
		for j, n := range part.Nodes {
			if !r.details && len(n.Lines) > 0 && n.Lines[0] != "" {
				part.Nodes[j].Lines = n.Lines[:1]
			}
		}
		if len(part.Nodes) > 0 {
			abridged = append(abridged, part)
		}
	}

	var missing []string
	all := roomFor(diagrams)
	if len(keptNodes) < all.nodes {
		missing = append(missing, fmt.Sprintf("%d of %d boxes", all.nodes-len(keptNodes), all.nodes))
	}
	if len(keptEdges) < all.edges {
		missing = append(missing, fmt.Sprintf("%d of %d lines", all.edges-len(keptEdges), all.edges))
	}
	if !r.details {
		missing = append(missing, "the details in boxes")
	}
	if missing == nil {
		return abridged
	}
	note := Node{Lines: []string{"Too large for Mermaid", "Left out: " + strings.Join(missing, ", "), "-format dot shows all"}, Style: Warning}
	return append(abridged, Diagram{Nodes: []Node{note}})
}

// An item is a node or an edge of one of several diagrams.
type item struct {
	diagram, index int
	style          Style
}

// worst returns the diagram and index of the n items with the worst styles, and of equals the first.
func worst(items []item, n int) map[[2]int]bool {
	slices.SortStableFunc(items, func(a, b item) int { return cmp.Compare(b.style, a.style) })
	chosen := map[[2]int]bool{}
	for _, it := range items[:min(n, len(items))] {
		chosen[[2]int{it.diagram, it.index}] = true
	}
	return chosen
}

// only returns a part of d, without the columns that are then empty. The ends of its edges must be among its nodes.
func (d Diagram) only(node, edge func(int) bool) Diagram {
	part := Diagram{Title: d.Title}
	moved := map[int]int{}
	for i, n := range d.Nodes {
		if node(i) {
			moved[i], part.Nodes = len(part.Nodes), append(part.Nodes, n)
		}
	}
	for _, c := range d.Columns {
		column := Column{Title: c.Title, Follows: c.Follows && len(part.Columns) > 0}
		for _, n := range c.Nodes {
			if node(n) {
				column.Nodes = append(column.Nodes, moved[n])
			}
		}
		if column.Nodes != nil {
			part.Columns = append(part.Columns, column)
		}
	}
	for i, e := range d.Edges {
		if edge(i) {
			e.From, e.To = moved[e.From], moved[e.To]
			part.Edges = append(part.Edges, e)
		}
	}
	return part
}
