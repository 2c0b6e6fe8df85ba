package integration

import (
	"encoding/json"
	"fmt"
	"go/token"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/txtar"

	"github.com/vixvet/vixvet/internal/rule/catalogue"
	"github.com/vixvet/vixvet/internal/test/gametest"
)

// TestParity checks that every driver finds the same in testdata/game.txtar,
// whose comment lists the findings, and that this takes in every rule.
func TestParity(t *testing.T) {
	archive := readFile(t, "testdata", "game.txtar")
	dir := newGame(t, archive)
	vixvet := program(t, "vixvet")
	run(t, dir, 1, vixvet, "gen")
	if err := os.Rename(filepath.Join(dir, "late", "late.go.new"), filepath.Join(dir, "late", "late.go")); err != nil {
		t.Fatal(err)
	}

	want := findings(dir, run(t, dir, 1, vixvet))
	var summary, listed []string
	for _, f := range want {
		summary = append(summary, findingLine.ReplaceAllString(f, "$4 $1"))
	}
	for line := range strings.Lines(string(txtar.Parse([]byte(archive)).Comment)) {
		if strings.HasPrefix(line, "VXS") {
			listed = append(listed, strings.TrimSpace(line))
		}
	}
	slices.Sort(summary)
	same(t, "vixvet", summary, listed)
	for _, r := range catalogue.Rules() {
		if !strings.Contains(strings.Join(listed, " "), r.Code) {
			t.Errorf("the game has no %s", r.Code)
		}
		if r.Run == nil { // only the command can apply it
			want = slices.DeleteFunc(want, func(f string) bool { return strings.Contains(f, ": "+r.Code+": ") })
		}
	}

	// Each driver first sees the other packages as mere dependencies, and caches that.
	run(t, dir, 1, "go", "vet", "-vettool="+vixvet, ".")
	for _, state := range []string{"cold", "cached"} {
		same(t, "go vet, "+state, findings(dir, run(t, dir, 1, "go", "vet", "-vettool="+vixvet, "./...")), want)
	}

	lint(t, dir, 1, ".")
	for _, state := range []string{"cold", "cached"} {
		same(t, "golangci-lint, "+state, findings(dir, lint(t, dir, 1, "./...")), want)
	}

	args := []string{"check"}
	for _, f := range txtar.Parse([]byte(archive)).Files {
		args = append(args, strings.TrimSuffix(f.Name, ".new"))
	}
	for _, state := range []string{"cold", "cached"} {
		same(t, "gopls, "+state, findings(dir, run(t, dir, 0, program(t, "gopls"), args...)), want)
	}
}

// lint runs golangci-lint with the configuration that users are given, and
// returns the issues as vixvet would print them.
func lint(t *testing.T, dir string, status int, args ...string) string {
	t.Helper()
	config := readFile(t, gametest.Checkout(), "golangci", "golangci.yml")
	if err := os.WriteFile(filepath.Join(dir, ".golangci.yml"), []byte(config), 0o666); err != nil {
		t.Fatal(err)
	}
	flags := []string{"run", "--enable-only=vixvet", "--allow-parallel-runners", "--output.json.path=issues.json"}
	run(t, dir, status, program(t, "golangci-lint"), append(flags, args...)...)

	var report struct {
		Issues []struct {
			Text string
			Pos  token.Position
		}
	}
	if err := json.Unmarshal([]byte(readFile(t, dir, "issues.json")), &report); err != nil {
		t.Fatal(err)
	}
	var b strings.Builder
	for _, issue := range report.Issues {
		fmt.Fprintf(&b, "%s: %s\n", issue.Pos, issue.Text)
	}
	return b.String()
}

// findingLine also matches gopls's ranges, such as 4:6-11 and 4:6-5:2.
var findingLine = regexp.MustCompile(`(?m)^(.+\.go):(\d+):(\d+)(?:-[\d:]+)?: (VXS\d{4})(.*)$`)

// findings returns the findings that a program printed, in one form and order.
func findings(dir, printed string) []string {
	var all []string
	for _, m := range findingLine.FindAllStringSubmatch(printed, -1) {
		file := filepath.ToSlash(filepath.Clean(strings.TrimPrefix(m[1], dir+string(filepath.Separator))))
		all = append(all, fmt.Sprintf("%s:%s:%s: %s%s", file, m[2], m[3], m[4], m[5]))
	}
	slices.Sort(all)
	return all
}

func same(t *testing.T, driver string, got, want []string) {
	t.Helper()
	if diff := udiff.Unified("want", driver, strings.Join(want, "\n")+"\n", strings.Join(got, "\n")+"\n"); diff != "" {
		t.Error(diff)
	}
}
