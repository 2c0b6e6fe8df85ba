package differential

import (
	"cmp"
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/internal/test/differential/games"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the first game")
	count = flag.Int("games", 0, "how many games to try, with consecutive seeds (default: enough for every kind of mistake)")
	alone = flag.Bool("alone", false, "link each game by itself, which is slower")
)

const (
	batchSize = 250
	maxKept   = 10
	fewGames  = 12
)

func setUp(t *testing.T) {
	t.Helper()
	t.Setenv("VIXVET_CACHE", t.TempDir())
	t.Setenv("GOWORK", "off")
}

func TestVixvetAgreesWithBoot(t *testing.T) {
	setUp(t)
	n := cmp.Or(*count, games.Round)
	if testing.Short() {
		n = cmp.Or(*count, fewGames)
	}
	link := (*batch).linkTogether
	if *alone {
		link = (*batch).linkAlone
	}
	totals, failures := figures{}, 0
	for done := 0; done < n; done += batchSize {
		b := newBatch(t, t.TempDir(), *seed+uint64(done), min(batchSize, n-done))
		b.try(t, link)
		for _, g := range b.trials {
			v := g.judge()
			if totals.add(g, v); v != nil {
				t.Errorf("seed %d, with mistakes %+v:\n%s", g.Seed, g.Mistakes, strings.Join(v, "\n"))
				if failures++; failures <= maxKept {
					t.Logf("the game is in %s; try it again with -seed %d -games 1 -alone", keep(t, g), g.Seed)
				}
			}
			if g.Mistakes == nil && !g.Undecidable && g.doubts != nil {
				t.Logf("seed %d is correct, and needlessly doubted: %s", g.Seed, g.doubts[0].Message)
			}
		}
	}
	t.Logf("%d games from seed %d:\n%s", n, *seed, totals)
	if s := totals[decidableClean]; s.of >= 10 && s.n*5 < s.of*4 {
		t.Errorf("%s: %d of %d, want four in five", decidableClean, s.n, s.of)
	}
}

// keep writes a game as a module of its own that outlives the test, with what it printed.
func keep(t *testing.T, g *trial) string {
	t.Helper()
	dir, err := os.MkdirTemp("", fmt.Sprintf("vixvet-game-%d-", g.Seed))
	must(t, err)
	newBatch(t, dir, g.Seed, 1)
	for i, r := range g.runs {
		writeFiles(t, dir, map[string]string{fmt.Sprintf("run%d.log", i): fmt.Sprint(games.Settings[i], r)})
	}
	return dir
}
