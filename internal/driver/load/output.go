package load

import (
	"bytes"
	"fmt"
	"go/build/constraint"
	"go/token"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/marker"
)

func isOutput(name string, data []byte) bool {
	return marker.IsGenerated(name) && marker.HasHeader(data)
}

// emptied returns what stands in for a file that the generator wrote: its build
// constraint and a package clause.
func emptied(data []byte, pkg string) []byte {
	return fmt.Appendf(nil, "%s\n\n%s\n\npackage %s\n", marker.Header, buildLine(data), pkg)
}

// buildLine returns a file's first valid //go:build line, if any. It does not
// parse the file, which may be in the middle of a merge.
func buildLine(data []byte) string {
	for line := range bytes.Lines(data) {
		line := strings.TrimSpace(string(line))
		if strings.HasPrefix(line, "package ") {
			break
		}
		if _, err := constraint.Parse(line); err == nil && constraint.IsGoBuild(line) {
			return line
		}
	}
	return ""
}

// overlay returns a stand-in for each of the generator's files in dirs.
func (s *snapshot) overlay(dirs []string) map[string][]byte {
	overlay := make(map[string][]byte)
	for _, dir := range dirs {
		for _, f := range s.folders[dir] {
			if f.output {
				overlay[f.name] = emptied(f.data, packageOf(f, s.folders[dir]))
			}
		}
	}
	return overlay
}

// packageOf returns the package that a generated file belongs in. Its own clause
// may be torn, or older than a renaming, so the user's files decide.
func packageOf(output *file, folder []*file) string {
	base := func(f *file) string {
		if strings.HasSuffix(f.name, "_test.go") {
			return strings.TrimSuffix(f.pkg, "_test")
		}
		return f.pkg
	}
	own := base(output)
	suffix := output.pkg[len(own):]

	var constrained []string // such as a script in package main, tagged "ignore"
	for _, f := range folder {
		switch {
		case f.output || !token.IsIdentifier(f.pkg):
		case buildLine(f.data) == "":
			return base(f) + suffix
		default:
			constrained = append(constrained, base(f))
		}
	}
	if len(constrained) > 0 && !slices.Contains(constrained, own) {
		own = constrained[0]
	}
	if own == "" || own == "_" {
		own = "orphan"
	}
	return own + suffix
}
