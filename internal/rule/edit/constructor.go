package edit

import (
	"fmt"
	"go/token"
	"go/types"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/marker"
)

// ConstructorName returns the usual name of a type's constructor.
func ConstructorName(typeName string) string {
	if token.IsExported(typeName) {
		return "New" + typeName
	}
	initial, size := utf8.DecodeRuneInString(typeName)
	return "new" + string(unicode.ToUpper(initial)) + typeName[size:]
}

// Constructor gives m a constructor, which takes those of its fields that look like services and
// makes its maps. There is none if the name is taken, if the package makes the system in another way, or if some field needs a value that cannot be guessed.
func Constructor(pass *rule.Pass, m *marker.Marked) *analysis.SuggestedFix {
	return constructor(pass, m).done("Add the constructor " + ConstructorName(m.Name.Name()))
}

func constructor(pass *rule.Pass, m *marker.Marked) *fix {
	f, end := completing(pass, m)
	typeName := m.Name.Name()
	name := ConstructorName(typeName)
	// Code that makes the system already may give it values that it cannot do without, or add it by hand.
	isMade := makingsOf(pass, m.Name) != nil
	// So may another build, unless it has a type of its own by that name.
	isMade = isMade || marker.ExcludedMention(pass.Pass, typeName) && !slices.Contains(slices.Concat(rule.Shared(pass, readExcluded)...), typeName)
	if !f.require(!isMade && !f.taken(name, typeName) && marker.RankOf(name, typeName) != marker.Unranked) {
		return f
	}
	b := &builder{fix: f, self: m.Name.Type(), uses: pass.Source.Effects.FieldsIn(marker.FilesFor(pass.Fset, pass.Files, m.Name), true)}
	body := "return &" + typeName
	switch t := b.self.Underlying().(type) {
	case *types.Struct:
		body += braces(b.fields(t))
	case *types.Map, *types.Slice, *types.Array:
		body += "{}"
	case *types.Basic:
		body = fmt.Sprintf("var %s %s\n\treturn &%[1]s", variableName("s", []string{typeName}), typeName)
	default:
		f.failed = true // a nil function or channel does no work
	}

	// A parameter must not hide what the body names.
	var params []string
	keys := regexp.MustCompile(`[\pL\pN_]+: `)
	taken := marker.Words(keys.ReplaceAllString(body, ""))
	for _, field := range b.services {
		param := variableName(field.Name(), taken)
		taken, params = append(taken, param), append(params, param+" "+f.spell(field.Type()))
		body = strings.Replace(body, parameter, param, 1)
	}
	f.after(end, fmt.Sprintf("\n\n// %s returns a new %s.\nfunc %[1]s(%[3]s) *%[2]s {\n\t%[4]s\n}", name, typeName, strings.Join(params, ", "), body))
	return f
}

// braces returns the body of the returned literal. Each element gets a line if one would be crowded.
func braces(elements []string) string {
	line := strings.Join(elements, ", ")
	if len(elements) < 2 || !strings.Contains(line, "{") {
		return "{" + line + "}"
	}
	return "{\n\t\t" + strings.Join(elements, ",\n\t\t") + ",\n\t}"
}
