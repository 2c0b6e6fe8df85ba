package decl

import (
	"go/ast"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/vixvet/vixvet/internal/spell"
)

// Marker is the comment that makes a type part of the frame.
const Marker = "//vixen:gamesystem"

// A Spelling says how a comment differs from [Marker].
type Spelling int

// The spellings.
const (
	prose         Spelling = iota // no attempt at a marker
	Exact                         // possibly followed by a // remark
	Spaced                        // "// vixen:gamesystem"
	Misspelt                      // "//vixen:gamesytem", "/*vixen:gamesystem*/"
	WithArguments                 // "//vixen:gamesystem late"
	Unknown                       // "//vixen:phase"
)

// attempt splits a comment's text into namespace, separator, name and the rest.
var attempt = regexp.MustCompile(`^([A-Za-z]+)([ \t:._-]+)((?i:game +system\b)|[\pL\d_-]*)(.*)$`)

// spelling judges the i'th comment of a group, and returns the words that follow the marker in it.
func spelling(group *ast.CommentGroup, i int) (_ Spelling, rest string) {
	comment := group.List[i].Text
	text := strings.TrimLeft(comment[2:], "/")
	spaced := strings.HasPrefix(text, " ")
	text = strings.TrimLeft(text, " ") // but no tab, which begins a doc comment's code block
	if text == "" || text[0] != 'v' && text[0] != 'V' {
		return prose, "" // nearly every comment leaves here
	}
	if comment[1] == '*' {
		text = strings.TrimSuffix(text, "*/")
	}
	parts := attempt.FindStringSubmatch(strings.TrimSpace(text))
	if parts == nil {
		return prose, ""
	}
	namespace, separator, name, rest := parts[1], parts[2], parts[3], strings.TrimSpace(parts[4])
	_, ours := spell.Nearest(namespace, []string{"vixen", "vixvet"})
	_, near := spell.Nearest(name, []string{"gamesystem", "system"})
	remark := rest == "" || strings.HasPrefix(rest, "//")
	setting := strings.Contains(rest, "=") && !strings.Contains(rest, " ")

	switch exact := namespace == "vixen" && strings.TrimSpace(separator) == ":" && name == "gamesystem"; {
	case exact && strings.HasPrefix(comment, Marker) && remark:
		return Exact, rest
	case exact && strings.HasPrefix(comment, Marker):
		return WithArguments, rest
	case !near && name != "" && strings.HasPrefix(comment, "//vixen:"+name):
		return Unknown, rest
	case !ours || !near:
		return prose, ""
	case !spaced && strings.Contains(separator, ":"):
		return Misspelt, rest
	case !remark && !setting, spaced && (!strings.Contains(separator, ":") || midSentence(group, i)):
		return prose, ""
	case exact && comment[1] == '/':
		return Spaced, rest
	}
	return Misspelt, rest
}

// midSentence reports whether the i'th line of a comment is a word of wrapped prose:
//
//	// Scenery has no
//	// vixen:gamesystem
//	// marker.
func midSentence(group *ast.CommentGroup, i int) bool {
	if i == 0 || i == len(group.List)-1 {
		return false
	}
	last, _ := utf8.DecodeLastRuneInString(group.List[i-1].Text)
	next, _ := utf8.DecodeRuneInString(strings.TrimPrefix(group.List[i+1].Text, "// "))
	return (unicode.IsLetter(last) || last == ',') && unicode.IsLower(next)
}
