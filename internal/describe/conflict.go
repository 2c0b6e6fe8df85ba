package describe

import (
	"cmp"
	"maps"
	"math/big"
	"slices"

	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A Conflict is two systems of one phase that no edge orders, though one writes what the other uses.
type Conflict struct {
	Phase  string   `json:"phase"`
	First  string   `json:"first"`
	Second string   `json:"second"`
	Over   []string `json:"over"`
	By     string   `json:"by"` // what does order them: "name" or "adding"

	systems [2]*System
}

// edgesIn returns the edges among systems, as pairs of indices from the one that must run first.
func edgesIn(systems []*System) [][2]int {
	byType := map[typekey.Key][]int{}
	for i, s := range systems {
		byType[s.entry.ID] = append(byType[s.entry.ID], i)
	}
	var edges [][2]int
	for i, s := range systems {
		for _, target := range s.entry.After {
			for _, j := range byType[target] {
				edges = append(edges, [2]int{j, i})
			}
		}
		for _, target := range s.entry.Before {
			for _, j := range byType[target] {
				edges = append(edges, [2]int{i, j})
			}
		}
	}
	slices.SortFunc(edges, func(a, b [2]int) int { return cmp.Or(cmp.Compare(a[1], b[1]), cmp.Compare(a[0], b[0])) })
	return slices.Compact(edges)
}

// conflictsIn takes a phase's edges as edgesIn returns them.
func conflictsIn(phase Phase, edges [][2]int) []Conflict {
	// The systems are in running order, so one pass finds all that edges put before each.
	earlier := make([]big.Int, len(phase.Systems))
	for _, e := range edges {
		from, to := min(e[0], e[1]), max(e[0], e[1])
		earlier[to].Or(&earlier[to], &earlier[from]).SetBit(&earlier[to], from, 1)
	}

	var conflicts []Conflict
	readers, writers := map[typekey.Key][]int{}, map[typekey.Key][]int{}
	for j, second := range phase.Systems {
		over := map[int][]typekey.Key{}
		clash := func(keys []typekey.Key, users map[typekey.Key][]int) {
			for _, key := range keys {
				for _, i := range users[key] {
					if earlier[j].Bit(i) == 0 && phase.Systems[i].entry.ID != second.entry.ID {
						over[i] = append(over[i], key)
					}
				}
			}
		}
		clash(second.traits.Writes, writers)
		clash(second.traits.Writes, readers)
		clash(second.traits.Reads, writers)
		for _, i := range slices.Sorted(maps.Keys(over)) {
			first := phase.Systems[i]
			c := Conflict{Phase: phase.Name, First: first.Name, Second: second.Name, Over: names(over[i]), By: "adding", systems: [2]*System{first, second}}
			if first.Origin == declared && second.Origin == declared {
				c.By = "name"
			}
			conflicts = append(conflicts, c)
		}
		for _, key := range second.traits.Reads {
			readers[key] = append(readers[key], j)
		}
		for _, key := range second.traits.Writes {
			writers[key] = append(writers[key], j)
		}
	}
	return conflicts
}
