package diagram_test

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/internal/describe/diagram"
)

func TestTextStaysText(t *testing.T) {
	const text = "a\"]; <b>&amp; \\N `x` #1;\n%% é"
	d := diagram.Diagram{
		Title:   text,
		Nodes:   []diagram.Node{{Lines: []string{text, text}}, {Lines: []string{"", text}}},
		Columns: []diagram.Column{{Title: text, Nodes: []int{0, 1}}},
		Edges:   []diagram.Edge{{From: 0, To: 1, Label: text}},
	}
	for _, test := range []struct{ got, want string }{
		{diagram.DOT(d), "a&#34;&#93;; &#60;b&#62;&#38;amp; \\\\N `x` #1;\uFFFD%% é"},
		{diagram.Mermaid(d), "a#34;#93;#59; #60;b#62;#38;amp#59; #92;N #96;x#96; #35;1#59;\uFFFD#37;#37; é"},
	} {
		if n := strings.Count(test.got, test.want); n != 6 {
			t.Errorf("%s is there %d times, want 6:\n%s", test.want, n, test.got)
		}
	}
}

func TestSeveralDiagramsShareNoNodes(t *testing.T) {
	d := diagram.Diagram{Title: "one", Nodes: []diagram.Node{{Lines: []string{"a"}}, {Lines: []string{"b"}}}, Edges: []diagram.Edge{{From: 0, To: 1}}}
	for _, test := range []struct{ got, first, second string }{
		{diagram.DOT(d, d), "n0 -> n1 ", "n0_1 -> n1_1 "},
		{diagram.Mermaid(d, d), "n0 --> n1\n", "n0_1 --> n1_1\n"},
	} {
		if strings.Count(test.got, test.first) != 1 || strings.Count(test.got, test.second) != 1 {
			t.Errorf("want %q and %q once each:\n%s", test.first, test.second, test.got)
		}
	}
}

// frame returns a diagram of three columns, whose last node and last edge are broken.
func frame(nodes, edges int, detail string) diagram.Diagram {
	d := diagram.Diagram{Title: "frame", Columns: []diagram.Column{{Title: "a"}, {Title: "b", Follows: true}, {Title: "c", Follows: true}}}
	for i := range nodes {
		column := &d.Columns[3*i/nodes]
		column.Nodes = append(column.Nodes, i)
		d.Nodes = append(d.Nodes, diagram.Node{Lines: []string{fmt.Sprint("System", i), detail}})
	}
	for i := range edges {
		d.Edges = append(d.Edges, diagram.Edge{From: i % nodes, To: (i + 2 + i/nodes) % nodes})
	}
	d.Nodes[nodes-1].Style = diagram.Broken
	d.Edges = append(d.Edges, diagram.Edge{From: nodes - 1, To: nodes - 1, Label: "cycle", Style: diagram.Broken})
	return d
}

func TestMermaidStaysWithinItsLimits(t *testing.T) {
	link := regexp.MustCompile(`(?m)^ *(\w+) (?:~~~|==>|-->)\S* (\w+)$`)
	for name, test := range map[string]struct {
		diagrams   []diagram.Diagram
		has, lacks string
	}{
		"just fits":    {[]diagram.Diagram{frame(500, 0, "x")}, "n0 ~~~ n1", "Too large"},
		"many nodes":   {[]diagram.Diagram{frame(501, 0, "x")}, "System500</b><br/>x", "Too large"},
		"many edges":   {[]diagram.Diagram{frame(100, 900, "x")}, "Left out: 403 of 901 lines<", "boxes"},
		"long details": {[]diagram.Diagram{frame(300, 10, strings.Repeat("x", 200))}, "Left out: the details in boxes<", "xx"},
		"huge":         {[]diagram.Diagram{frame(5000, 9000, "x")}, "System4999", "System4998"},
		"many frames":  {slices.Repeat([]diagram.Diagram{frame(6, 2, "x")}, 400), " of 2400 boxes", "<br/>x"},
	} {
		text := diagram.Mermaid(test.diagrams...)
		links := link.FindAllStringSubmatch(text, -1)
		if len(links) > 500 || len(text) > 50_000 {
			t.Errorf("%s: %d links and %d characters", name, len(links), len(text))
		}
		for _, l := range links {
			if !strings.Contains(text, " "+l[1]+`["`) || !strings.Contains(text, " "+l[2]+`["`) {
				t.Errorf("%s: an end of %q is not there", name, l[0])
			}
		}
		if !strings.Contains(text, test.has) || strings.Contains(text, test.lacks) || !strings.Contains(text, "cycle") {
			t.Errorf("%s: want %q and the cycle, but not %q, in a chart that ends\n%s", name, test.has, test.lacks, text[len(text)-500:])
		}
	}
}
