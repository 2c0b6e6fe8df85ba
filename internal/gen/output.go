package gen

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// A destination is what the declarations in one generated file have in common.
type destination struct {
	pkg        string // name
	constraint string
	test       bool
}

var (
	plainConstraint = regexp.MustCompile(`^!?[a-z0-9]+( && !?[a-z0-9]+){0,3}$`)
	operators       = strings.NewReplacer("!", " not ", "&&", "and", "||", "or")
	word            = regexp.MustCompile(`[a-z0-9]+`)
)

// filename returns a name such as systems-linux-and-cgo.vixvet.go. It has no
// underscore before the dot, so the name never adds to the constraint.
func (d destination) filename() string {
	words, suffix := []string{"systems"}, ".vixvet.go"
	if d.test {
		suffix = ".vixvet_test.go"
		if strings.HasSuffix(d.pkg, "_test") {
			words[0] = "external"
		}
	}
	words = append(words, word.FindAllString(operators.Replace(strings.ToLower(d.constraint)), 11)...)
	if d.constraint != "" && !plainConstraint.MatchString(d.constraint) {
		// The words alone might be another constraint's too.
		sum := sha256.Sum256([]byte(d.constraint))
		words = append(words, fmt.Sprintf("%x", sum[:3]))
	}
	return strings.Join(words, "-") + suffix
}
