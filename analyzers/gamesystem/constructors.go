package gamesystem

import (
	"cmp"
	"fmt"
	"go/types"
	"strconv"

	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/marker"
)

var notOneConstructor = &rule.Rule{
	Code:  "VXS0405",
	Title: "A marked type has no constructor, or several",
	Finds: "A marked type without exactly one constructor. The message names the rivals, or the function that nearly is one.\n\n" +
		"A constructor is a package-level function without type parameters whose name is `New` or `NewSomething` (not `Newest`) " +
		"and which returns `T` or `*T`, with or without an `error`. If an unexported type has none, `newSomething` counts.",
	Why: "The constructor's parameters are the list of services that the system needs. " +
		"With no such list, or two, `vixvet gen` does not declare the type and it never runs.",
	Fix: "Writes a missing constructor. Its parameters are the fields that look like services: pointers to named types, interfaces, " +
		"functions, one-way channels, and named values from outside the standard library that the package does not change. " +
		"It makes the maps, also those of embedded and nested structs, and a `chan struct{}` on which nothing is sent. " +
		"Numbers, strings, slices and locks start at zero.\n\n" +
		"There is no fix if the package reads a field whose value cannot be guessed, such as a second service of one type or a " +
		"channel that needs a size. Nor is there one if the usual name is taken, if other code makes the system or another build uses it, or in a file that imports `\"C\"`.",
	Limits: "Private helpers such as `newRestockFrom` may stand beside one public constructor. " +
		"A function in a test file is no constructor of a type outside one. Each build may have a constructor of its own.",
	Bad: `//vixen:gamesystem
type Restock struct{ batch int }

func NewRestock() *Restock { return NewRestockOf(10) }

func NewRestockOf(batch int) *Restock { return &Restock{batch} }

func (*Restock) Update(frame.Tick) error { return nil }
`,
	Good: `//vixen:gamesystem
type Restock struct{ batch int }

func NewRestock() *Restock { return newRestockOf(10) }

func newRestockOf(batch int) *Restock { return &Restock{batch} }

func (*Restock) Update(frame.Tick) error { return nil }
`,
	Run: checkConstructors,
}

func checkConstructors(pass *rule.Pass) {
	for _, m := range pass.Declared.Marked {
		switch name := m.Ident.Name; {
		case m.Refusal == marker.SeveralConstructors:
			pass.Reportf(m.Ident, "%s has %s, so what it needs is ambiguous; keep one%s", name, rivals(m.Constructors), declaredAt(pass, m.Constructors...))
		case m.Refusal == marker.NoConstructor && !pass.Torn().Mentions(name):
			pass.Fixf(m.Ident, edit.Constructor(pass, m), "%s has no constructor, so it cannot be built; %s", name, constructorAdvice(pass, m))
		}
	}
}

// rivals writes "two constructors, NewA and NewB".
func rivals(constructors []*types.Func) string {
	var names []string
	for _, fn := range constructors {
		names = append(names, fn.Name())
	}
	count := strconv.Itoa(len(names))
	if len(names) == 2 {
		count = "two"
	}
	return count + " constructors, " + spell.Some(names, len(names))
}

// constructorAdvice says what keeps the likeliest function from being m's
// constructor, or else what to write.
func constructorAdvice(pass *rule.Pass, m *marker.Marked) string {
	name := m.Name.Name()
	usual := edit.ConstructorName(name)
	scope := pass.Pkg.Scope()
	misnamed := ""
	for _, candidate := range append([]string{usual}, scope.Names()...) {
		obj := scope.Lookup(candidate)
		if obj == nil || !marker.Serves(pass.Fset, obj, m.Name) {
			continue
		}
		fn, isFunc := obj.(*types.Func)
		named := marker.RankOf(candidate, name) != marker.Unranked
		switch {
		case !isFunc && candidate == usual:
			return usual + " must be declared with func"
		case !isFunc, candidate != usual && marker.FirstResult(fn) != m.Name:
		case named && fn.Signature().TypeParams().Len() > 0:
			return candidate + " would be one without its type parameters"
		case named:
			return fmt.Sprintf("%s would be one if it returned %s or *%[2]s, with at most an error", signature(pass, fn), name)
		case misnamed == "" && marker.Makes(fn) == m.Name:
			misnamed = fmt.Sprintf("%s would be one if it were called %s", candidate, usual)
		}
	}
	return cmp.Or(misnamed, fmt.Sprintf("add func %s(...) *%s, whose parameters are the services that it needs", usual, name))
}
