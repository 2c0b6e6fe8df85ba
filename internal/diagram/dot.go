package diagram

import (
	"fmt"
	"strings"
)

// DOT returns the diagrams as one Graphviz graph each.
func DOT(diagrams ...Diagram) string {
	var b strings.Builder
	for _, d := range diagrams {
		d.dot(&b)
	}
	return b.String()
}

func (d Diagram) dot(b *strings.Builder) {
	// An HTML-like label takes no backslash escapes, but \N in one is still the node's name.
	text := func(s string) string { return escape(strings.ReplaceAll(s, `\`, `\\`), "&#%d;") }
	b.WriteString(`digraph {
	graph [fontname=Helvetica, nodesep=0.3, ranksep=0.3, labeljust=l, color="#bbbbbb", style=rounded]
	node [fontname=Helvetica, fontsize=12, shape=box, style="rounded,filled"]
	edge [fontname=Helvetica, fontsize=10, arrowsize=0.7]
`)
	if d.Title != "" {
		fmt.Fprintf(b, "\tlabelloc=t\n\tlabel=<%s>\n", text(d.Title))
	}
	for i, n := range d.Nodes {
		label := n.label(text, `<font point-size="10">%s</font>`)
		fmt.Fprintf(b, "\tn%d [label=<%s>, color=%q, fillcolor=%q", i, label, colours[n.Style].line, colours[n.Style].fill)
		if n.Style == Unsure {
			b.WriteString(`, style="rounded,filled,dashed"`)
		}
		b.WriteString("]\n")
	}
	for i, c := range d.Columns {
		fmt.Fprintf(b, "\tsubgraph cluster%d {\n\t\tlabel=<<b>%s</b>>\n", i, text(c.Title))
		for j, n := range c.Nodes {
			fmt.Fprintf(b, "\t\tn%d [group=g%d]\n", n, i)
			if j > 0 {
				fmt.Fprintf(b, "\t\tn%d -> n%d [style=invis, weight=100]\n", c.Nodes[j-1], n)
			}
		}
		b.WriteString("\t}\n")
	}
	for _, e := range d.Edges {
		fmt.Fprintf(b, "\tn%d -> n%d [color=%q", e.From, e.To, colours[e.Style].line)
		if e.Label != "" {
			fmt.Fprintf(b, ", label=< %s>, fontcolor=%q", text(e.Label), colours[e.Style].line)
		}
		switch e.Style {
		case Warning:
			b.WriteString(", style=dashed, dir=none")
		case Unsure:
			b.WriteString(", style=dashed")
		}
		b.WriteString("]\n")
	}
	b.WriteString("}\n")
}
