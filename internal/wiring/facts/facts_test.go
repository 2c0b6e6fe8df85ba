package facts_test

import (
	"bytes"
	"encoding/json"
	"path/filepath"
	"slices"
	"testing"

	"github.com/vixvet/vixvet/internal/driver/load"
	"github.com/vixvet/vixvet/internal/test/gametest"
	"github.com/vixvet/vixvet/internal/wiring/facts"
)

func examples(t *testing.T) []*load.Package {
	t.Setenv("VIXVET_CACHE", "off")
	result, err := load.Run(t.Context(), load.Config{Dir: gametest.Checkout()}, "./examples/...")
	if err != nil {
		t.Fatal(err)
	}
	return result.Packages
}

// contents returns all that an index tells.
func contents(t *testing.T, x *facts.Index) string {
	view := x.View()
	records := map[string]*facts.Record{}
	for _, r := range view.Records() {
		if text, _ := json.Marshal(r); string(text) != "{}" {
			records[r.Path] = r
		}
	}
	text, err := json.Marshal([]any{x.Path(), records, view.Inits()})
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func TestEncodingKeepsWhatWasInherited(t *testing.T) {
	for _, p := range examples(t) {
		data, err := p.Index.GobEncode()
		decoded := new(facts.Index)
		if err == nil {
			err = decoded.GobDecode(data)
		}
		if err != nil {
			t.Fatal(err)
		}
		if got, want := contents(t, decoded), contents(t, p.Index); got != want {
			t.Errorf("%s:\n got %s\nwant %s", p.Path, got, want)
		}
	}
}

// Drivers key their caches on a fact's bytes.
func TestEncodingIsDeterministic(t *testing.T) {
	first, second := examples(t), examples(t)
	for i, p := range first {
		if !bytes.Equal(p.Index.Own(), second[i].Index.Own()) {
			t.Errorf("%s has two encodings", p.Path)
		}
	}
}

// Every importer passes a share on, so one that grows makes go vet slow.
func TestSharesAreSmall(t *testing.T) {
	all := examples(t)
	for name, limit := range map[string]int{"fresh": 200, "life": 500, "combat": 1500} {
		i := slices.IndexFunc(all, func(p *load.Package) bool { return filepath.Base(p.Dir) == name })
		if size := len(all[i].Index.Own()); size > limit {
			t.Errorf("the share of %s is %d bytes, want at most %d", all[i].Path, size, limit)
		}
	}
}
