// Package order decides the order of a frame. The runtime gives it the systems
// that were added and the analyzers the systems that they read, so both reach
// one verdict in the same words.
package order

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/digraph"
)

// A System is one entry of a frame. K identifies a type.
type System[K comparable] struct {
	ID            K      // several systems may share one
	Name          string // for messages
	Phase         Phase
	After, Before []K // each orders against every system with that ID, if there is any
}

// A Kind is a way in which an order cannot be met.
type Kind int

// The kinds of problem.
const (
	Cycle         Kind = iota + 1 // Systems is the loop, each needing to run before the next
	AgainstPhases                 // Systems is the one that has the edge, then its target
	SelfEdge                      // Systems is the one that has the edge
)

// A Problem is an order that cannot be met.
type Problem struct {
	Kind    Kind
	Systems []int // indices into the input of [Sort]
	Edge    Edge  // which edge of Systems[0] is at fault; not set for a Cycle
	Message string
}

// An Edge is the element Index of a system's After or Before list.
type Edge struct {
	Before bool
	Index  int
}

func (e Edge) word() string {
	if e.Before {
		return "before"
	}
	return "after"
}

// Sort takes systems in order of adding and returns their indices in order of
// running: by phase and, within one, always the earliest-added system whose
// edges allow it.
//
// Every system is in run even if there are problems: a faulty edge is ignored,
// and the systems that a cycle holds up come last in their phase. A tangle of
// cycles is one problem, which shows its shortest loop.
func Sort[K comparable](systems []System[K]) (run []int, problems []Problem) {
	s := newSorter(systems)
	for i, system := range systems {
		for j, target := range system.After {
			s.add(i, Edge{Index: j}, target)
		}
		for j, target := range system.Before {
			s.add(i, Edge{Before: true, Index: j}, target)
		}
	}

	run = slices.DeleteFunc(s.graph.Sort(s.rank), s.isGate)
	if len(run) < len(systems) {
		run = appendRest(run, len(systems))
		for _, cycle := range s.graph.ShortestCycles() {
			s.reportCycle(slices.DeleteFunc(cycle, s.isGate))
		}
	}
	slices.SortStableFunc(run, func(a, b int) int { return cmp.Compare(systems[a].Phase, systems[b].Phase) })
	return run, s.problems
}

// A sorter's graph has a node for each system, and then the gates. Every edge
// passes through a gate that stands for all systems of one ID in one phase, so
// m spawners after n others cost m+n links rather than m*n.
type sorter[K comparable] struct {
	systems  []System[K]
	byID     map[K]*group
	graph    digraph.Graph
	reported map[fault[K]]bool
	problems []Problem
}

// A group is the systems of one ID.
type group struct {
	members          []int
	earliest, latest int // by phase
	gates            []gate
}

// A gate precedes (before) or follows a group's members in one phase.
type gate struct {
	phase  Phase
	before bool
	node   int
}

// A fault is a bad edge, which is reported once however many systems share it.
type fault[K comparable] struct {
	owner, target K
	before        bool
}

func newSorter[K comparable](systems []System[K]) *sorter[K] {
	s := &sorter[K]{
		systems:  systems,
		byID:     make(map[K]*group, len(systems)),
		graph:    make(digraph.Graph, len(systems), 2*len(systems)),
		reported: map[fault[K]]bool{},
	}
	for i, system := range systems {
		g := s.byID[system.ID]
		if g == nil {
			g = &group{earliest: i, latest: i}
			s.byID[system.ID] = g
		}
		g.members = append(g.members, i)
		if system.Phase < systems[g.earliest].Phase {
			g.earliest = i
		}
		if system.Phase > systems[g.latest].Phase {
			g.latest = i
		}
	}
	return s
}

func (s *sorter[K]) isGate(node int) bool { return node >= len(s.systems) }

// rank opens a gate as soon as it can be, so that it never holds a system back.
func (s *sorter[K]) rank(node int) int {
	if s.isGate(node) {
		return -1
	}
	return node
}

func (s *sorter[K]) add(i int, e Edge, target K) {
	system, g := &s.systems[i], s.byID[target]
	switch {
	case g == nil:
	case target == system.ID:
		s.reportEdge(SelfEdge, e, i, i)
	case e.Before && s.systems[g.earliest].Phase < system.Phase:
		s.reportEdge(AgainstPhases, e, i, g.earliest)
	case !e.Before && s.systems[g.latest].Phase > system.Phase:
		s.reportEdge(AgainstPhases, e, i, g.latest)
	case e.Before:
		gate := s.gate(g, system.Phase, true)
		s.graph.Link(i, gate)
	default:
		gate := s.gate(g, system.Phase, false)
		s.graph.Link(gate, i)
	}
}

func (s *sorter[K]) gate(g *group, phase Phase, before bool) int {
	for _, gate := range g.gates {
		if gate.phase == phase && gate.before == before {
			return gate.node
		}
	}
	node := len(s.graph)
	s.graph = append(s.graph, nil)
	g.gates = append(g.gates, gate{phase, before, node})
	for _, member := range g.members {
		switch {
		case s.systems[member].Phase != phase:
		case before:
			s.graph.Link(node, member)
		default:
			s.graph.Link(member, node)
		}
	}
	return node
}

func (s *sorter[K]) reportEdge(kind Kind, e Edge, i, j int) {
	owner, target := s.systems[i], s.systems[j]
	f := fault[K]{owner.ID, target.ID, e.Before}
	if s.reported[f] {
		return
	}
	s.reported[f] = true
	p := Problem{Kind: kind, Edge: e}
	if kind == SelfEdge {
		p.Systems = []int{i}
		p.Message = fmt.Sprintf("%s is ordered %s itself, which no frame can meet; remove the edge", owner.Name, e.word())
	} else {
		p.Systems = []int{i, j}
		p.Message = fmt.Sprintf("%s runs in %s, so it cannot run %s %s, which runs in %s; change a phase or remove the edge",
			owner.Name, owner.Phase, e.word(), target.Name, target.Phase)
	}
	s.problems = append(s.problems, p)
}

func (s *sorter[K]) reportCycle(cycle []int) {
	var names []string
	for _, i := range cycle {
		names = append(names, s.systems[i].Name)
	}
	s.problems = append(s.problems, Problem{
		Kind:    Cycle,
		Systems: cycle,
		Message: fmt.Sprintf("the order in %s has a cycle, where each must run before the next: %s -> %s; remove one of these edges",
			s.systems[cycle[0]].Phase, strings.Join(names, " -> "), names[0]),
	})
}

// appendRest appends to run the numbers below n that it lacks.
func appendRest(run []int, n int) []int {
	has := make([]bool, n)
	for _, i := range run {
		has[i] = true
	}
	for i := range n {
		if !has[i] {
			run = append(run, i)
		}
	}
	return run
}
