package differential

import (
	"errors"
	"os/exec"
	"regexp"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/sync/errgroup"

	"github.com/vixvet/vixvet/internal/test/differential/games"
)

// A run is all that a game printed.
type run string

// boot runs each game with its switch off, and then on.
func (b *batch) boot(t *testing.T, launch launcher) {
	t.Helper()
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	for _, g := range b.trials {
		g.runs = nil
		group.Go(func() error {
			for _, setting := range []string{"", "on"} {
				cmd := launch(g)
				cmd.Env = append(cmd.Environ(), games.Switch+"="+setting)
				out, err := cmd.CombinedOutput()
				if _, exited := errors.AsType[*exec.ExitError](err); err != nil && !exited {
					return err
				}
				text := logTime.ReplaceAllString(string(out), "")
				g.runs = append(g.runs, run(strings.ReplaceAll(text, linkedName+".", "main.")))
			}
			return nil
		})
	}
	must(t, group.Wait())
}

var (
	logTime     = regexp.MustCompile(`(?m)^\d{4}/\d\d/\d\d \d\d:\d\d:\d\d `)
	ranLine     = regexp.MustCompile(`(?m)^ran (\S+)$`)
	missingLine = regexp.MustCompile(`(\S+) is not running: `)
)

// section returns what the game printed between <tag> and </tag>.
func (r run) section(tag string) (string, bool) {
	_, rest, _ := strings.Cut(string(r), "<"+tag+">")
	text, _, ok := strings.Cut(rest, "</"+tag+">")
	return text, ok
}

func (r run) finished() bool {
	_, ok := r.section("frame")
	return ok
}

// ran returns the systems whose Update was called, in order.
func (r run) ran() []string { return r.matches(ranLine) }

func (r run) missing() []string { return r.matches(missingLine) }

func (r run) matches(re *regexp.Regexp) []string {
	var found []string
	for _, m := range re.FindAllStringSubmatch(string(r), -1) {
		found = append(found, m[1])
	}
	return found
}
