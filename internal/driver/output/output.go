// Package output prints findings, for people and for programs.
package output

import (
	"encoding/json"
	"io"
	"path/filepath"

	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/rule"
)

// A Report is the findings of one run, with what is needed to present them.
type Report struct {
	Findings []finding.Finding
	Rules    []*rule.Rule
	Version  string // vixvet's
	Dir      string // files below it are named relative to it
}

// Path returns the shortest way to name file for someone in dir, without "..".
func Path(dir, file string) string {
	if rel, err := filepath.Rel(dir, file); err == nil && filepath.IsLocal(rel) {
		return rel
	}
	return file
}

func (r *Report) path(f finding.Finding) string { return Path(r.Dir, f.File) }

// pageOf returns the address of the page of f's rule.
func pageOf(f finding.Finding) string { return (&rule.Rule{Code: f.Code}).URL() }

func writeJSON(w io.Writer, v any) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	enc.SetIndent("", "  ")
	return enc.Encode(v)
}
