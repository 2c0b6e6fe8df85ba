package differential

import (
	"encoding/json"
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
	{"a finding is invented", falseFinding, func(g *trial) bool {
		g.findings = append(g.findings, finding.Finding{Code: "VXS0906", Message: "VXS0906: " + g.Marked[0] + " needs a service"})
		return true
	}},
	{"all is called clean", cleanFailure, func(g *trial) bool {
		g.findings, g.doubts = nil, nil
		return g.Mistakes != nil
	}},
	{"a finding is only a doubt", "missed mistake", func(g *trial) bool {
		g.findings, g.doubts = nil, g.findings
		return slices.ContainsFunc(g.Mistakes, func(m games.Mistake) bool { return !m.Undecidable })
	}},
	{"a finding blames another type", falseFinding, func(g *trial) bool {
		i := slices.IndexFunc(g.findings, func(f finding.Finding) bool { return strings.Contains(f.Message, "is marked as a system") })
		if i >= 0 {
			g.findings[i].Message = games.Name.ReplaceAllString(g.findings[i].Message, "Other0")
		}
		return i >= 0
	}},
	{"a finding is made twice", "one finding too many", func(g *trial) bool {
		g.findings = append(g.findings, g.findings...)
		return g.findings != nil
	}},
	{"two systems change places", wrongReport, func(g *trial) bool {
		for _, f := range g.frames.Frames {
			for _, phase := range f.Phases {
				slices.Reverse(phase.Systems)
			}
		}
		return g.Mistakes == nil && g.doubts == nil
	}},
	{"the composition is overlooked", wrongReport, func(g *trial) bool {
		g.modules = new(describe.Compositions)
		_, built := g.runs[0].section("modules")
		return built
	}},
	{"a fix drops a side effect", harmfulFix, func(g *trial) bool {
		g.runs[0] = "\neffect Noisy0\n" + g.runs[0]
		return g.fixed != nil
	}},
	{"a fix changes nothing", harmfulFix, func(g *trial) bool {
		if g.fixed == nil || g.fixed.doubts != nil {
			return false
		}
		g.fixed = &trial{Game: g.Game, runs: g.runs}
		return true
	}},
}

// clone returns a copy of g that a lie may spoil.
func (g *trial) clone(t *testing.T) *trial {
	t.Helper()
	c := *g
	c.findings, c.runs, c.frames = slices.Clone(g.findings), slices.Clone(g.runs), nil
	data, err := json.Marshal(g.frames)
	must(t, err)
	must(t, json.Unmarshal(data, &c.frames))
	return &c
}

func TestVerdictCatchesLies(t *testing.T) {
	setUp(t)
	b := newBatch(t, t.TempDir(), 1, fewGames)
	b.try(t, (*batch).linkTogether)
	for _, lie := range lies {
		told := 0
		for _, g := range b.trials {
			if g = g.clone(t); !lie.tell(g) {
				continue
			}
			told++
			if v := g.judge(); !v.has(lie.want) {
				t.Errorf("seed %d: when %s, the verdict is %q; want %q", g.Seed, lie.name, v, lie.want)
			}
		}
		if told == 0 {
			t.Errorf("in no game can it be that %s", lie.name)
		}
	}
}

func TestGamesRunAlikeTogetherAndAlone(t *testing.T) {
	if testing.Short() {
		t.Skip("links several games")
	}
	setUp(t)
	b := newBatch(t, t.TempDir(), 1, 3)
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
