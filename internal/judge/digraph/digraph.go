// Package digraph holds the graph algorithms that ordering a frame and
// ordering modules have in common.
package digraph

import (
	"container/heap"
	"slices"
)

// A Graph lists, for each node, the nodes that its edges lead to.
type Graph [][]int

// Link adds an edge.
func (g Graph) Link(from, to int) { g[from] = append(g[from], to) }

// Indegrees counts the edges that lead to each node.
func (g Graph) Indegrees() []int {
	degrees := make([]int, len(g))
	for _, next := range g {
		for _, w := range next {
			degrees[w]++
		}
	}
	return degrees
}

// Sort takes, again and again, the node of lowest rank whose predecessors are
// all taken. It leaves out the nodes on or behind a cycle.
func (g Graph) Sort(rank func(node int) int) []int {
	waiting := g.Indegrees()
	ready := &queue{rank: rank}
	for v, n := range waiting {
		if n == 0 {
			ready.nodes = append(ready.nodes, v)
		}
	}
	heap.Init(ready)
	sorted := make([]int, 0, len(g))
	for ready.Len() > 0 {
		v := heap.Pop(ready).(int)
		sorted = append(sorted, v)
		for _, w := range g[v] {
			if waiting[w]--; waiting[w] == 0 {
				heap.Push(ready, w)
			}
		}
	}
	return sorted
}

type queue struct {
	nodes []int
	rank  func(int) int
}

func (q *queue) Len() int           { return len(q.nodes) }
func (q *queue) Less(i, j int) bool { return q.rank(q.nodes[i]) < q.rank(q.nodes[j]) }
func (q *queue) Swap(i, j int)      { q.nodes[i], q.nodes[j] = q.nodes[j], q.nodes[i] }
func (q *queue) Push(v any)         { q.nodes = append(q.nodes, v.(int)) }

func (q *queue) Pop() any {
	last := len(q.nodes) - 1
	v := q.nodes[last]
	q.nodes = q.nodes[:last]
	return v
}

// Components returns, for each node, the lowest node of its strongly connected
// component. It is Tarjan's algorithm.
func (g Graph) Components() []int {
	var (
		component = make([]int, len(g))
		height    = make([]int, len(g)) // 0 until visited, then the place on the stack, counted from 1
		stack     []int
		visit     func(v int) int
	)
	finished := len(g) + 1 // higher than the stack can grow
	visit = func(v int) int {
		if height[v] != 0 {
			return height[v]
		}
		stack = append(stack, v)
		height[v] = len(stack)
		low := height[v]
		for _, w := range g[v] {
			low = min(low, visit(w))
		}
		if low < height[v] {
			return low
		}
		members := stack[low-1:]
		stack = stack[:low-1]
		lowest := slices.Min(members)
		for _, w := range members {
			component[w], height[w] = lowest, finished
		}
		return finished
	}
	for v := range g {
		visit(v)
	}
	return component
}
