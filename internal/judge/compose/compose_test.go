package compose

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/vixvet/vixvet/internal/judge/order"
)

var inf = math.Inf(1)

// module reads "A>BC" as module A, of type game.A, which needs B and C.
func module(spec string) Module[string] {
	name, needs, _ := strings.Cut(spec, ">")
	m := Module[string]{ID: name, Name: name, Type: "game." + name}
	for _, r := range needs {
		m.Needs = append(m.Needs, Need[string]{ID: string(r), Type: "game." + string(r)})
	}
	return m
}

func TestSortIgnoresTheOrderOfUse(t *testing.T) {
	random := rand.New(rand.NewPCG(5, 6))
	for specs, want := range map[string]string{
		"A B C":           "ABC",
		"A>Z B Z":         "BZA",
		"A>A B>X":         "AB",
		"A>C B>C C>B":     "BCA",
		"A>Z M Z>AK K":    "KAZM",
		"A>B B>C C>A D>C": "ABCD",
	} {
		var modules []Module[string]
		for spec := range strings.FieldsSeq(specs) {
			modules = append(modules, module(spec))
		}
		for range 20 {
			random.Shuffle(len(modules), reflect.Swapper(modules))
			got := ""
			for _, i := range Sort(modules) {
				got += modules[i].Name
			}
			if got != want {
				t.Fatalf("%s: got %s, want %s", specs, got, want)
			}
		}
	}
}

func TestJudge(t *testing.T) {
	a, b, nameless := module("A>XX"), module("B"), module("C")
	nameless.Name = ""
	a.Stats = []Stat{{Name: "Health", Max: inf}, {Name: "Mana", Initial: 2, Max: 1}}
	b.Stats = []Stat{{Name: "Health", Max: inf}}
	a.Tags = []Tag{{Name: "State.Alive"}, {Name: "State..Dead"}}
	b.Tags = []Tag{{Name: "State.Alive"}, {Name: "state.Alive"}, {Name: "state.Stunned"}}
	a.Definitions = []Definition[string]{{ID: "E", Type: "game.E", Alias: "Effect"}, {ID: "F", Type: "game.F"}}
	b.Definitions = []Definition[string]{a.Definitions[0], {ID: "G", Type: "game.G", Alias: "Effect"}}
	b.Systems = []System{{Type: "game.S", Phase: order.Input, Named: []order.Phase{order.Render}}, {Type: "game.T", Phase: order.Input, Named: []order.Phase{order.Input}}}

	sorted, got := Judge([]Module[string]{b, a, b, nameless})
	want := []Problem{
		{BadName, []Claim{{3, -1}}, `module game.C has an empty name; return one from Name`},
		{MissingDependency, []Claim{{1, 0}}, `module A depends on game.X, which is not used; add it to Use, or drop A`},
		{BadStat, []Claim{{1, 1}}, `in module A, stat "Mana" starts at 2, above its maximum of 1; change one of them`},
		{BadTag, []Claim{{1, 1}}, `in module A, tag "State..Dead" has an empty segment; a tag is words joined by single dots, such as State.InCombat`},
		{EmptyContract, []Claim{{1, 1}}, `in module A, definition game.F has an empty data contract, so no file can name it; return an alias from DataContract`},
		{StatTwice, []Claim{{1, 0}, {0, 0}}, `stat "Health" is declared by both A and B; keep it in one, and let the other depend on that module`},
		{TagCase, []Claim{{1, 0}, {0, 1}}, `tags "State" (in "State.Alive", from A) and "state" (in "state.Alive", from B) differ only in case; spell them alike`},
		{DefinitionTwice, []Claim{{1, 0}, {0, 0}}, `definition game.E is declared by both A and B; keep it in one, and let the other depend on that module`},
		{SharedContract, []Claim{{1, 0}, {0, 1}}, `definitions game.E (from A) and game.G (from B) share the data contract "Effect", so a file cannot tell them apart; give each its own DataContract method`},
		{PhaseClash, []Claim{{0, 0}}, `in module B, system game.S is given the phase Input, but its type names Render; make them agree, or remove the field frame.InRender`},
		{UsedTwice, []Claim{{0, -1}, {2, -1}}, `module B is used twice; remove one of the uses`},
	}
	if !slices.Equal(sorted, []int{3, 1, 0, 2}) {
		t.Errorf("sorted = %v", sorted)
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got:\n%v\nwant:\n%v", got, want)
	}
}

func TestNamesakesAreToldApart(t *testing.T) {
	a, b := module("A"), module("B")
	a.Name, b.Name = "Two\nlines", "Two\nlines"
	a.Stats = []Stat{{Name: "Health"}}
	b.Stats = a.Stats
	_, problems := Judge([]Module[string]{b, a})
	if want := `"Two\nlines" (game.A) and "Two\nlines" (game.B)`; len(problems) != 1 || !strings.Contains(problems[0].Message, want) {
		t.Errorf("got %v, want one problem with %s", problems, want)
	}
}

func TestCheckStat(t *testing.T) {
	nan := math.NaN()
	for _, test := range []struct {
		stat Stat
		want string
	}{
		{Stat{Name: "S", Initial: 1, Min: 1, Max: 1}, "<nil>"},
		{Stat{Name: "Move speed", Initial: inf, Min: -inf, Max: inf}, "<nil>"},
		{Stat{}, "empty name"},
		{Stat{Name: "S", Min: nan}, "NaN"},
		{Stat{Name: "S", Max: nan}, "NaN"},
		{Stat{Name: "S", Initial: nan}, "NaN"},
		{Stat{Name: "S", Min: 2e6, Max: 0.5}, "minimum, 2000000, above its maximum, 0.5"},
		{Stat{Name: "S", Initial: -1}, "below its minimum"},
	} {
		if got := fmt.Sprint(CheckStat(test.stat)); !strings.Contains(got, test.want) {
			t.Errorf("CheckStat(%v) = %s, want %s", test.stat, got, test.want)
		}
	}
}

func FuzzCheckTag(f *testing.F) {
	for _, seed := range []string{"A", "A.B.C", "État.Brûlé", "A-b.1", "", ".", "A.", ".A", "A..B", "A B", "A\tB", "A\u00a0B", "A.\n", "\xff.\xfe"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, name string) {
		good := !strings.Contains("."+name+".", "..") && !slices.ContainsFunc([]rune(name), unicode.IsSpace)
		err := CheckTag(name)
		if good != (err == nil) || strings.Contains(fmt.Sprint(err), "\n") {
			t.Fatalf("CheckTag(%q) = %v", name, err)
		}
		ancestors := Ancestors(name)
		if len(ancestors) != strings.Count(name, ".") {
			t.Fatalf("Ancestors(%q) = %q", name, ancestors)
		}
		for _, a := range ancestors {
			if !strings.HasPrefix(name, a+".") || good && CheckTag(a) != nil {
				t.Fatalf("%q is no ancestor of %q", a, name)
			}
		}
	})
}

func TestReportShowsWhatSourceCannotTell(t *testing.T) {
	a, b := module("A>BX"), module("B")
	a.Note, a.Needs[0].Note = "conditional", "conditional"
	a.Stats = []Stat{{Name: "Slots", Initial: math.NaN(), Min: 0, Max: inf, Note: "unknown"}}
	a.Tags = []Tag{{Note: "unknown"}}
	a.Systems = []System{{Type: "game.S", Phase: -1}}
	const want = `B (game.B)
  needed by   A [conditional]

A (game.A) [conditional]
  needs       B [conditional], game.X (not used)
  stat        Slots = ?, min 0 [unknown]
  tag         ? [unknown]
  system      game.S in ?
`
	if got := Report([]Module[string]{a, b}); got != want {
		t.Errorf("got:\n%swant:\n%s", got, want)
	}
}

func BenchmarkJudge(b *testing.B) {
	for _, n := range []int{100, 1000} {
		modules := make([]Module[int], n)
		for i := range modules {
			m := Module[int]{ID: i, Name: fmt.Sprint("M", i), Needs: []Need[int]{{ID: min(i+1, n-1)}, {ID: n - 1}}}
			for j := range 10 {
				name := fmt.Sprintf("M%d.N%d", i, j)
				m.Stats, m.Tags = append(m.Stats, Stat{Name: name}), append(m.Tags, Tag{Name: name})
				m.Definitions = append(m.Definitions, Definition[int]{ID: i*10 + j, Alias: name})
				m.Systems = append(m.Systems, System{Type: name})
			}
			modules[i] = m
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				if _, problems := Judge(modules); problems != nil {
					b.Fatal(problems)
				}
			}
		})
	}
}
