package differential

import (
	"flag"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"
)

var (
	seed  = flag.Uint64("seed", 1, "the seed of the first game")
	count = flag.Int("games", 100, "how many games to try, with consecutive seeds")
	alone = flag.Bool("alone", false, "link each game by itself, which is slower")
)

const (
	batchSize = 250
	maxKept   = 10
)

func setUp(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("builds and runs games")
	}
	t.Setenv("VIXVET_CACHE", t.TempDir())
	t.Setenv("GOWORK", "off")
}

func TestVixvetAgreesWithBoot(t *testing.T) {
	setUp(t)
	totals, failures := map[string]int{}, 0
	for done := 0; done < *count; done += batchSize {
		b := newBatch(t, t.TempDir(), *seed+uint64(done), min(batchSize, *count-done))
		b.vet(t)
		link := b.linkTogether
		if *alone {
			link = b.linkAlone
		}
		b.boot(t, link(t))
		for _, g := range b.trials {
			g.addTo(totals)
			if v := g.judge(); v != nil {
				t.Errorf("seed %d, with mistakes %+v:\n%s", g.Seed, g.Mistakes, strings.Join(v, "\n"))
				if failures++; failures <= maxKept {
					t.Logf("the game is in %s; try it again with -seed %d -games 1 -alone", keep(t, g), g.Seed)
				}
			}
		}
	}
	for _, what := range slices.Sorted(maps.Keys(totals)) {
		t.Logf("%7d %s", totals[what], what)
	}
}

// keep writes a game as a module of its own that outlives the test, with what it printed.
func keep(t *testing.T, g *trial) string {
	t.Helper()
	dir, err := os.MkdirTemp("", fmt.Sprintf("vixvet-proof-%d-", g.Seed))
	must(t, err)
	newBatch(t, dir, g.Seed, 1)
	writeFiles(t, dir, map[string]string{"switch-off.log": string(g.runs[0]), "switch-on.log": string(g.runs[1])})
	return dir
}

func (g *trial) addTo(totals map[string]int) {
	totals["games"]++
	if g.Mistakes == nil {
		totals["games without a mistake"]++
	}
	for _, source := range g.Files {
		totals["lines"] += strings.Count(source, "\n")
	}
	for _, m := range g.Mistakes {
		if m.Hidden {
			totals["mistakes that source may hide"]++
		} else {
			totals["mistakes that source shows"]++
		}
	}
	for _, f := range g.findings {
		totals["findings"]++
		totals["findings of "+f.Code]++
	}
	if g.hasExactFrame() {
		totals["frames compared exactly"]++
	}
	if g.hasExactModules() {
		totals["compositions compared exactly"]++
	}
}
