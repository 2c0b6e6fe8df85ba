package order

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
)

// system reads "A>B<C" as A, after B and before C.
func system(phase Phase, spec string) System[string] {
	s := System[string]{ID: spec[:1], Name: spec[:1], Phase: phase}
	for i := 1; i < len(spec); i += 2 {
		if spec[i] == '>' {
			s.After = append(s.After, spec[i+1:i+2])
		} else {
			s.Before = append(s.Before, spec[i+1:i+2])
		}
	}
	return s
}

func inUpdate(specs string) (systems []System[string]) {
	for spec := range strings.FieldsSeq(specs) {
		systems = append(systems, system(Update, spec))
	}
	return systems
}

func TestSort(t *testing.T) {
	const cycle = "the order in Update has a cycle, where each must run before the next: %s; remove one of these edges"
	for _, test := range []struct {
		name     string
		systems  []System[string]
		run      []int
		problems []Problem
	}{
		{"as added", inUpdate("C A B"), []int{0, 1, 2}, nil},
		{"a waiting system does not pull its target forward", inUpdate("A>C B C"), []int{1, 2, 0}, nil},
		{"absent target", inUpdate("A>X<Y B"), []int{0, 1}, nil},
		{"every system of a type", inUpdate("A>B B C<B B"), []int{2, 1, 3, 0}, nil},
		{"satisfied by the phases", []System[string]{system(Render, "A>B"), system(Input, "B<A")}, []int{1, 0}, nil},
		{"itself, once for two instances", inUpdate("A>X>A A>X>A"), []int{0, 1}, []Problem{
			{SelfEdge, []int{0}, Edge{Index: 1}, "A is ordered after itself, which no frame can meet; remove the edge"},
		}},
		{"against the phases", []System[string]{system(Render, "A<B"), system(Input, "B")}, []int{1, 0}, []Problem{
			{AgainstPhases, []int{0, 1}, Edge{Before: true},
				"A runs in Render, so it cannot run before B, which runs in Input; change a phase or remove the edge"},
		}},
		{"against one instance's phase", []System[string]{system(Input, "B"), system(Update, "A>B"), system(Render, "B")}, []int{0, 1, 2}, []Problem{
			{AgainstPhases, []int{1, 2}, Edge{},
				"A runs in Update, so it cannot run after B, which runs in Render; change a phase or remove the edge"},
		}},
		{"the shortest loop of each tangle", inUpdate("A<B B<C C<D D<A<C E>D F<G G<F H"), []int{7, 0, 1, 2, 3, 4, 5, 6}, []Problem{
			{Cycle, []int{2, 3}, Edge{}, fmt.Sprintf(cycle, "C -> D -> C")},
			{Cycle, []int{5, 6}, Edge{}, fmt.Sprintf(cycle, "F -> G -> F")},
		}},
	} {
		t.Run(test.name, func(t *testing.T) {
			run, problems := Sort(test.systems)
			if !slices.Equal(run, test.run) || !reflect.DeepEqual(problems, test.problems) {
				t.Errorf("got  %v %v\nwant %v %v", run, problems, test.run, test.problems)
			}
		})
	}
}

// names reports whether one of owner's edges applies to the other system.
func names(owner System[int], edges []int, other System[int]) bool {
	return slices.ContainsFunc(edges, func(target int) bool {
		return target == other.ID || owner.ID != other.ID && slices.Contains(other.Groups, target)
	})
}

// byDefinition orders systems as the manual says, the slow way.
func byDefinition(systems []System[int]) (run []int, ok bool) {
	for len(run) < len(systems) {
		next := -1
		for i, s := range systems {
			allowed := !slices.Contains(run, i)
			for j, other := range systems {
				first := other.Phase < s.Phase || names(s, s.After, other) || names(other, other.Before, s)
				allowed = allowed && (!first || slices.Contains(run, j))
			}
			if allowed {
				next = i
				break
			}
		}
		if next < 0 {
			return nil, false
		}
		run = append(run, next)
	}
	return run, true
}

func TestSortMatchesItsDefinition(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	edges := func() (targets []int) {
		for random.IntN(4) == 0 {
			targets = append(targets, random.IntN(14))
		}
		return targets
	}
	for range 30000 {
		systems := make([]System[int], random.IntN(9))
		var groups [8][]int // by ID
		for id := range groups {
			for group := 9; group < 14; group++ {
				if random.IntN(3) == 0 {
					groups[id] = append(groups[id], group)
				}
			}
		}
		for i := range systems {
			systems[i] = System[int]{ID: random.IntN(8), Phase: Update + Phase(random.IntN(5)/4), After: edges(), Before: edges()}
			systems[i].Groups = groups[systems[i].ID]
		}
		want, ok := byDefinition(systems)
		run, problems := Sort(systems)
		if ok != (problems == nil) || ok && !slices.Equal(run, want) || len(run) != len(systems) {
			t.Fatalf("%+v:\ngot %v %v, want %v %v", systems, run, problems, want, ok)
		}
	}
}

func TestNamed(t *testing.T) {
	for _, test := range []struct {
		fields []PhaseField
		want   []Phase
	}{
		{nil, nil},
		{[]PhaseField{{Input, 1}, {Render, 1}, {Animation, 0}}, []Phase{Animation}},
		{[]PhaseField{{Input, 1}, {Render, 2}}, []Phase{Input}},
		{[]PhaseField{{Input, 1}, {Input, 1}}, []Phase{Input}},
		{[]PhaseField{{Render, 1}, {Input, 1}}, []Phase{Input, Render}},
	} {
		if got := Named(test.fields); !slices.Equal(got, test.want) {
			t.Errorf("Named(%v) = %v, want %v", test.fields, got, test.want)
		}
	}
}

func BenchmarkSort(b *testing.B) {
	for _, shape := range []struct {
		name   string
		system func(i, n int) System[int]
	}{
		{"chain", func(i, _ int) System[int] { return System[int]{ID: i, After: []int{i + 1}} }},
		{"ring", func(i, n int) System[int] { return System[int]{ID: i, After: []int{(i + 1) % n}} }},
		{"two-groups", func(i, _ int) System[int] { return System[int]{ID: i, Groups: []int{-1 - i%2}, After: []int{-2 - i%2}} }},
		{"all-last", func(i, _ int) System[int] { return System[int]{ID: i, Groups: []int{-1}, After: []int{-1}} }},
		{"ring-of-groups", func(i, _ int) System[int] {
			return System[int]{ID: i, Groups: []int{-1 - i%3}, After: []int{-1 - (i+1)%3}}
		}},
		{"two-types", func(i, _ int) System[int] { return System[int]{ID: i % 2, After: []int{i%2 + 1}} }},
	} {
		for _, n := range []int{1000, 10000} {
			systems := make([]System[int], n)
			for i := range systems {
				systems[i] = shape.system(i, n)
			}
			b.Run(fmt.Sprintf("%s/%d", shape.name, n), func(b *testing.B) {
				for b.Loop() {
					Sort(systems)
				}
			})
		}
	}
}
