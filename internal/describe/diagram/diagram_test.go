package diagram_test

import (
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
