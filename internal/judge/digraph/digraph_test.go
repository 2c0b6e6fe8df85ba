package digraph

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// distances returns the length of the shortest non-empty path between each pair
// of nodes, or more than len(g) where there is none.
func distances(g Graph) [][]int {
	d := make([][]int, len(g))
	for v := range g {
		d[v] = slices.Repeat([]int{len(g) + 1}, len(g))
		for _, w := range g[v] {
			d[v][w] = 1
		}
	}
	for via := range g {
		for v := range g {
			for w := range g {
				d[v][w] = min(d[v][w], d[v][via]+d[via][w])
			}
		}
	}
	return d
}

func TestComponentsAndCyclesAgainstAllPaths(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		g := make(Graph, 1+random.IntN(10))
		for range random.IntN(2 * len(g)) {
			from, to := random.IntN(len(g)), random.IntN(len(g))
			for range 1 + 20*(random.IntN(8)/7) { // now and then, a hub
				g.Link(from, to)
			}
		}
		d := distances(g)

		component := g.Components()
		shortest := map[int]int{}
		for v := range g {
			lowest := 0
			for lowest != v && max(d[v][lowest], d[lowest][v]) > len(g) {
				lowest++
			}
			if component[v] != lowest {
				t.Fatalf("%v: component of %d = %d, want %d", g, v, component[v], lowest)
			}
			if n, ok := shortest[lowest]; d[v][v] <= len(g) && (!ok || d[v][v] < n) {
				shortest[lowest] = d[v][v]
			}
		}

		cycles := g.ShortestCycles()
		if len(cycles) != len(shortest) {
			t.Fatalf("%v: cycles = %v, want %d", g, cycles, len(shortest))
		}
		for _, cycle := range cycles {
			if len(cycle) != shortest[component[cycle[0]]] || cycle[0] != slices.Min(cycle) {
				t.Fatalf("%v: %v is not the shortest cycle, from its lowest node", g, cycle)
			}
			for i, v := range cycle {
				if !slices.Contains(g[v], cycle[(i+1)%len(cycle)]) {
					t.Fatalf("%v: %v is no cycle", g, cycle)
				}
			}
		}
	}
}
