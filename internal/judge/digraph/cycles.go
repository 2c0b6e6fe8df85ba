package digraph

import "slices"

// ShortestCycles returns one shortest cycle of each strongly connected
// component that has any, in order of the components' lowest nodes. A cycle
// starts at its lowest node, and of equally short ones the lowest start wins.
func (g Graph) ShortestCycles() [][]int {
	component := g.Components()
	within := make(Graph, len(g))
	for v, next := range g {
		for _, w := range next {
			if component[v] == component[w] {
				within.Link(v, w)
			}
		}
	}
	s := search{graph: within, waiting: within.Indegrees()}
	best := make([][]int, len(g))
	for v, c := range component {
		if s.waiting[v] <= 0 {
			continue
		}
		limit := len(g)
		if best[c] != nil {
			limit = len(best[c]) - 1
		}
		if cycle := s.through(v, limit); cycle != nil {
			best[c] = cycle
		}
		s.drop(v)
	}
	return slices.DeleteFunc(best, func(cycle []int) bool { return cycle == nil })
}

type search struct {
	graph   Graph
	waiting []int // edges from nodes still in the search; a node with none is out of it
}

// through returns a shortest cycle through start, if one has at most limit nodes.
func (s *search) through(start, limit int) []int {
	parent := map[int]int{}
	level := []int{start}
	for ; limit > 0 && len(level) > 0; limit-- {
		var deeper []int
		for _, v := range level {
			for _, w := range s.graph[v] {
				if w == start {
					return pathTo(v, start, parent)
				}
				if _, seen := parent[w]; !seen && s.waiting[w] > 0 {
					parent[w] = v
					deeper = append(deeper, w)
				}
			}
		}
		level = deeper
	}
	return nil
}

func pathTo(v, start int, parent map[int]int) []int {
	path := []int{v}
	for v != start {
		v = parent[v]
		path = append(path, v)
	}
	slices.Reverse(path)
	return path
}

// drop takes v out of the search, and with it every node that only v kept on a
// cycle, so that one long ring costs one search.
func (s *search) drop(v int) {
	s.waiting[v] = 0
	for _, w := range s.graph[v] {
		if s.waiting[w]--; s.waiting[w] == 0 {
			s.drop(w)
		}
	}
}
