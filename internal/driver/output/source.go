package output

import (
	"bytes"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/vixvet/vixvet/internal/driver/finding"
)

// A source is a file's text. If the file is gone or has changed, what cannot be
// found in it is empty: the finding is still worth printing.
type source struct {
	lines  []string // with their ends
	starts []int    // the offset of each
}

// withSource yields each finding with its file.
func (r *Report) withSource() iter.Seq2[finding.Finding, *source] {
	return func(yield func(finding.Finding, *source) bool) {
		files := map[string]*source{}
		for _, f := range r.Findings {
			if files[f.File] == nil {
				data, _ := os.ReadFile(f.File)
				if filepath.Ext(f.File) != ".go" {
					data = bytes.TrimPrefix(data, []byte("\uFEFF")) // see finding.Position
				}
				files[f.File] = newSource(string(data))
			}
			if !yield(f, files[f.File]) {
				return
			}
		}
	}
}

func newSource(text string) *source {
	s := &source{lines: strings.SplitAfter(text, "\n")}
	offset := 0
	for _, line := range s.lines {
		s.starts = append(s.starts, offset)
		offset += len(line)
	}
	return s
}

// split returns the text of p's line before and after p, without a BOM or the line's end.
func (s *source) split(p finding.Position) (before, after string) {
	if p.Line < 1 || p.Line > len(s.lines) {
		return "", ""
	}
	line := strings.TrimRight(s.lines[p.Line-1], "\r\n")
	i := min(max(p.Column-1, 0), len(line))
	return strings.TrimPrefix(line[:i], "\uFEFF"), strings.TrimPrefix(line[i:], "\uFEFF")
}

// column returns p's column as editors count it: in UTF-16 code units, from 1.
func (s *source) column(p finding.Position) int {
	before, _ := s.split(p)
	return len(utf16.Encode([]rune(before))) + 1
}

func (s *source) position(offset int) finding.Position {
	line, _ := slices.BinarySearch(s.starts, offset+1)
	return finding.Position{Line: line, Column: offset - s.starts[line-1] + 1}
}
