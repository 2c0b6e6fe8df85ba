package golangci

import (
	"slices"
	"strings"
	"testing"

	"github.com/vixvet/vixvet/analyzers"
)

func TestDisable(t *testing.T) {
	p, err := New(map[string]any{"disable": []string{"VXS0904", "vxs04*", "VXS0405"}})
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range analyzers.Rules() {
		want := r.Code != "VXS0904" && !strings.HasPrefix(r.Code, "VXS04")
		if got := slices.Contains(p.(plugin).rules, r); got != want {
			t.Errorf("%s is on: %t, want %t", r.Code, got, want)
		}
	}
}

func TestBadSettings(t *testing.T) {
	for want, settings := range map[string]map[string]any{
		`unknown field "disabled"`: {"disabled": []string{"VXS0904"}},
		`"VXS9999" names no rule`:  {"disable": []string{"VXS9999"}},
		"a list of rule codes":     {"disable": "VXS0904"},
	} {
		if _, err := New(settings); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("New(%v) = %v, want %s", settings, err, want)
		}
	}
}
