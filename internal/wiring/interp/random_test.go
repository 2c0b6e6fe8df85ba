package interp_test

import (
	"bytes"
	_ "embed"
	"encoding/gob"
	"flag"
	"fmt"
	"os/exec"
	"path/filepath"
	"runtime/debug"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/test/wiringtest"
	"github.com/vixvet/vixvet/internal/wiring/interp"
)

var (
	firstSeed = flag.Int("seed", 0, "the first seed of TestRandomFunctions")
	seeds     = flag.Int("seeds", batchSize, "how many functions TestRandomFunctions tries")
)

const (
	batchSize = 400
	maxSteps  = 2_000_000 // for one random function
	minExact  = 0.75      // the share of results that must be known exactly
)

//go:embed testdata/helpers.go
var helpers string

// inputs are the arguments x, y, n and s on which each function is run.
var inputs = [][]any{{false, false, 0, ""}, {true, false, 1, "a"}, {false, true, 2, "b"}, {true, true, 3, "other"}}

// A realRun is what a function returned. A string counts as a list of one.
type realRun struct {
	Panic   string
	Results [][]string
	IsList  []bool
}

// runAll builds the program in dir, and returns what each of its functions does with each input.
func runAll(t *testing.T, dir string) [][]realRun {
	program := filepath.Join(dir, "program.exe")
	if out, err := exec.CommandContext(t.Context(), "go", "build", "-C", dir, "-o", program).CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	all := make([][]realRun, len(inputs))
	for i := range inputs {
		// A process for each input, since the functions change their package's variables.
		out, err := exec.CommandContext(t.Context(), program, strconv.Itoa(i)).Output()
		if err == nil {
			err = gob.NewDecoder(bytes.NewReader(out)).Decode(&all[i])
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return all
}

// A tally counts the results of functions that really returned.
type tally struct{ results, exact, panics, mostSteps int }

// compare runs the functions with the given names, which source declares, both
// really and on paper. It calls report with the index of each that is wrong.
func (count *tally) compare(t *testing.T, source string, names []string, report func(i int, problem string)) {
	table := fmt.Sprintf("\nvar inputs = %#v\n\nvar functions = []any{%s}\n", inputs, strings.Join(names, ", "))
	dir := wiringtest.Write(t, map[string]string{"main.go": helpers + source + table})
	view, runs := wiringtest.Read(t, dir).View(), runAll(t, dir)
	for i, name := range names {
		problem := func() (problem string) {
			defer func() {
				if p := recover(); p != nil {
					problem = fmt.Sprintf("the interpreter panics: %v\n%s", p, debug.Stack())
				}
			}()
			fn := view.Func(symbol.Of(wiringtest.Path, name))
			outcome, certain := interp.Explore(withoutTable{view}, fn, 5), interp.Function(view, fn, false).Results
			if count.mostSteps = max(count.mostSteps, outcome.Steps()); outcome.Steps() > maxSteps {
				return fmt.Sprintf("it took %d steps", outcome.Steps())
			}
			for j, input := range inputs {
				if problem := count.judge(outcome, certain, input, runs[j][i]); problem != "" {
					return fmt.Sprintf("for %#v, %s", input, problem)
				}
			}
			return ""
		}()
		if problem != "" {
			report(i, problem)
		}
	}
}

// withoutTable hides the table of functions, whose initializer would hand them all to gameplay.
type withoutTable struct{ interp.Code }

func (c withoutTable) Inits() []symbol.Name {
	return slices.DeleteFunc(c.Code.Inits(), func(name symbol.Name) bool { return name.Member() == "functions" })
}

// judge holds one real run against what the interpreter says of it: as a program's
// main given that input, and as a library's function for any input.
func (count *tally) judge(outcome *interp.Outcome, certain [][]interp.Text, input []any, run realRun) (problem string) {
	if run.Panic != "" {
		count.panics++
		return ""
	}
	if !outcome.Given(input...) {
		return "it is said not to return"
	}
	for i, want := range run.Results {
		pattern := outcome.Result(i, run.IsList[i])
		if !pattern.Allows(want) {
			return fmt.Sprintf("result %d is %q, but is said to be %v", i, want, pattern)
		}
		if count.results++; pattern.Exact() {
			count.exact++
		}
		said := certain[i]
		if run.IsList[i] && len(want) == 0 && len(said) == 1 && said[0].Value == "" || slices.Equal(said, []interp.Text{{}}) {
			continue // it is nil, or not known
		}
		if !slices.EqualFunc(said, want, func(t interp.Text, s string) bool { return !t.Known || t.Value == s }) {
			return fmt.Sprintf("result %d is %q, but is said to be %v always", i, want, said)
		}
	}
	return ""
}

// TestRandomFunctions holds the interpreter against Go itself. It may not know
// a result, but what it says must be true. For a longer search:
//
//	go test -run RandomFunctions -seed 1000 -seeds 20000
func TestRandomFunctions(t *testing.T) {
	var count tally
	var failures []string
	for first, end := *firstSeed, *firstSeed+*seeds; first < end; first += batchSize {
		var sources, names []string
		for seed := first; seed < min(first+batchSize, end); seed++ {
			sources, names = append(sources, generate(seed)), append(names, "f"+strconv.Itoa(seed))
		}
		count.compare(t, strings.Join(sources, "\n"), names, func(i int, problem string) {
			failures = append(failures, problem+"\n"+sources[i])
		})
	}
	slices.SortFunc(failures, func(a, b string) int { return len(a) - len(b) })
	for _, failure := range failures[:min(len(failures), 12)] {
		t.Error(failure)
	}
	share := float64(count.exact) / float64(count.results)
	t.Logf("%d of %d functions are wrong; %.1f%% of %d results are known exactly; %d runs panic; the longest takes %d steps",
		len(failures), *seeds, 100*share, count.results, count.panics, count.mostSteps)
	if share < minExact {
		t.Errorf("%.2f of the results are known exactly, want at least %.2f", share, minExact)
	}
}
