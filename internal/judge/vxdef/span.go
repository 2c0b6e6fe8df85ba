package vxdef

import (
	"bytes"
	"cmp"
	"slices"
	"strings"
	"unicode/utf8"

	"go.yaml.in/yaml/v4"
)

var bom = []byte("\uFEFF")

// wideRunes lists a file's characters of more than one byte, in order. The YAML
// library counts columns in characters, and Go's tools in bytes.
type wideRunes []wideRune

type wideRune struct {
	line, column int // in characters
	extra        int // how many more bytes than characters its line has, up to and with it
}

func findWide(data []byte) wideRunes {
	if utf8.RuneCount(data) == len(data) || !utf8.Valid(data) {
		return nil
	}
	var wide wideRunes
	at := wideRune{line: 1}
	for _, c := range string(bytes.TrimPrefix(data, bom)) {
		at.column++
		if c == '\n' {
			at = wideRune{line: at.line + 1}
		} else if c >= utf8.RuneSelf {
			at.extra += utf8.RuneLen(c) - 1
			wide = append(wide, at)
		}
	}
	return wide
}

// span returns the span of so many bytes from a character.
func (w wideRunes) span(line, column, size int) Span {
	i, _ := slices.BinarySearchFunc(w, wideRune{line: line, column: column}, func(a, b wideRune) int {
		return cmp.Or(a.line-b.line, a.column-b.column)
	})
	if i > 0 && w[i-1].line == line {
		column += w[i-1].extra
	}
	column = max(column, 1)
	return Span{max(line, 1), column, column + size}
}

// span returns where a node starts, and as much of it as is simple to measure.
func (r *reader[K]) span(n *yaml.Node) Span {
	size := 1
	switch {
	case n.Anchor != "":
		size += len(n.Anchor)
	case n.Style&yaml.TaggedStyle != 0:
		size = len(n.Tag)
	case n.Kind == yaml.AliasNode:
		size += len(n.Value)
	case n.Kind != yaml.ScalarNode:
	case n.Style == 0:
		size = len(n.Value)
	case n.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0 && !strings.Contains(n.Value, "\n"):
		size = len(n.Value) + len(`""`)
	}
	return r.wide.span(n.Line, n.Column, size)
}
