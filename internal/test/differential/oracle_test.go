package differential

import (
	"slices"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/internal/describe"
	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/test/differential/games"
)

// lies each spoil what vixvet said of a game, and report whether the game lends itself to that.
var lies = []struct {
	name, want string
	tell       func(*trial) bool
}{
	{"a finding is invented", "false finding", func(g *trial) bool {
		g.findings = append(g.findings, finding.Finding{Code: "VXS0906", Message: "VXS0906: " + g.Marked[0] + " needs a service"})
		return true
	}},
	{"a finding is lost", "not foretold", func(g *trial) bool {
		g.findings = nil
		return slices.ContainsFunc(g.Mistakes, func(m games.Mistake) bool { return !m.Hidden })
	}},
	{"a finding blames another type", "false finding", func(g *trial) bool {
		i := slices.IndexFunc(g.findings, func(f finding.Finding) bool { return f.Code == "VXS0906" })
		if i >= 0 {
			g.findings[i].Message = games.Name.ReplaceAllString(g.findings[i].Message, "Other0")
		}
		return i >= 0
	}},
	{"a finding is made twice", "one finding too many", func(g *trial) bool {
		g.findings = append(g.findings, g.findings...)
		return g.findings != nil
	}},
	{"two systems change places", "wrong order", func(g *trial) bool {
		for _, phase := range g.mainFrame().Phases {
			if s := phase.Systems; len(s) > 1 && s[0].Name != s[1].Name {
				s[0], s[1] = s[1], s[0]
				return g.hasExactFrame()
			}
		}
		return false
	}},
	{"the composition is overlooked", "wrong modules", func(g *trial) bool {
		g.modules = new(describe.Compositions)
		return g.hasExactModules()
	}},
}

func TestVerdictCatchesLies(t *testing.T) {
	setUp(t)
	b := newBatch(t, t.TempDir(), 1, 12)
	b.boot(t, b.linkTogether(t))
	for _, lie := range lies {
		b.vet(t)
		told := 0
		for _, g := range b.trials {
			if !lie.tell(g) {
				continue
			}
			told++
			if v := g.judge(); !slices.ContainsFunc(v, func(s string) bool { return strings.HasPrefix(s, lie.want) }) {
				t.Errorf("seed %d: when %s, the verdict is %q; want %q", g.Seed, lie.name, v, lie.want)
			}
		}
		if told == 0 {
			t.Errorf("in no game can it be that %s", lie.name)
		}
	}
}

func TestGamesRunAlikeTogetherAndAlone(t *testing.T) {
	setUp(t)
	b := newBatch(t, t.TempDir(), 1, 4)
	b.boot(t, b.linkAlone(t))
	var want [][]run
	for _, g := range b.trials {
		want = append(want, g.runs)
	}
	b.boot(t, b.linkTogether(t))
	for i, g := range b.trials {
		if !slices.Equal(g.runs, want[i]) {
			t.Errorf("seed %d prints\n%s\nwith other games, and alone\n%s", g.Seed, g.runs, want[i])
		}
	}
}
