package load

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"sync"
	"testing"

	"github.com/vixvet/vixvet/internal/driver/cache"
)

const threePackages = `
-- core/core.go --
package core
import "strings"
func Shout(s string) string { return strings.ToUpper(s) }
-- left/left.go --
package left
import "game/core"
var _ = core.Shout("left")
-- right/right.go --
package right
` + stray

func TestOnlyWhatChangedIsRedone(t *testing.T) {
	p := newProject(t, threePackages)
	p.expect(p.run(Config{}), "right/right.go:2:1 VXS0904")

	relisted := func() bool {
		b, err := newBuild(t.Context(), Config{Dir: p.dir})
		p.must(err)
		p.Setenv("VIXVET_CACHE", p.cache)
		p.backdate()
		saved, ok := cache.Get[savedListing](cache.Open(), b.listingKey([]string{"./..."}))
		return !ok || saved.Watch.state(newSnapshot(b.roots)) != saved.State
	}
	for _, step := range []struct {
		file, old, new string
		relist         bool
		checked        int
	}{
		{"left/left.go", "", "", false, 0},
		{"right/right.go", "struct{}", "int", false, 1},
		{"left/left.go", `"left"`, `"LEFT"`, false, 2}, // core's declarations too
		{"core/core.go", "ToUpper", "ToLower", false, 2},
		{"right/right.go", "package right", "package right; import _ \"strings\"", true, 1},
	} {
		p.replace(step.file, step.old, step.new)
		relist := relisted()
		if _, checked := p.runWith(p.cache, Config{}); relist != step.relist || checked != step.checked {
			t.Errorf("%+v: listed again: %v; packages checked: %d", step, relist, checked)
		}
	}
}

func TestListingIsNotSavedOverAnEdit(t *testing.T) {
	p := newProject(t, threePackages)
	p.Setenv("VIXVET_CACHE", p.cache)
	p.backdate()
	b, err := newBuild(t.Context(), Config{Dir: p.dir})
	p.must(err)
	src := newSnapshot(b.roots)

	// The go command sees a file that is gone again by the next run.
	p.write("right/new.go", "package right")
	_, err = listCached(t.Context(), b, src, cache.Open(), []string{"./..."})
	p.must(err)
	p.must(os.Remove(p.path("right/new.go")))
	p.expect(p.run(Config{}), "right/right.go:2:1 VXS0904")
}

func TestDamagedCacheCostsOnlyTime(t *testing.T) {
	p := newProject(t, threePackages)
	p.run(Config{})
	for i, damage := range []func(name string) error{
		os.Remove,
		func(name string) error { return os.Truncate(name, 40) },
		func(name string) error { return os.WriteFile(name, make([]byte, 100), 0o666) },
		func(name string) error { return errors.Join(os.Remove(name), os.Mkdir(name, 0o777)) }, // cannot be written either
	} {
		entries, _ := filepath.Glob(filepath.Join(p.cache, "*"))
		for j, name := range entries {
			if (i+j)%2 == 0 {
				p.must(damage(name))
			}
		}
		p.replace("left/left.go", `"left`, `"left!`)
		p.expect(p.run(Config{}), "right/right.go:2:1 VXS0904")
	}
}

func TestConcurrentRuns(t *testing.T) {
	p := newProject(t, threePackages)
	want, _ := p.runWith("off", Config{})
	p.Setenv("VIXVET_CACHE", p.cache)
	var wg sync.WaitGroup
	for range 4 {
		wg.Go(func() {
			result, err := Run(t.Context(), Config{Dir: p.dir})
			if err != nil || !reflect.DeepEqual(result.Packages[2].Findings, want.Packages[2].Findings) {
				t.Errorf("got %+v, %v", result, err)
			}
		})
	}
	wg.Wait()
	p.expect(p.run(Config{}), "right/right.go:2:1 VXS0904")
}
