package module

import (
	"fmt"

	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

var undeclared = &rule.Rule{
	Code:  "VXS0957",
	Title: "Code asks for a tag or a stat that no module declares",
	Finds: "`TagTable.Range`, `TagTable.Tag` or `Layout.Attribute` with a constant name that no module of the program declares. " +
		"The message names the nearest that one does.",
	Why: "The lookup yields something that matches nothing, and the game carries on. " +
		"A tag that only content brings is no better, since content may drop it any day.",
	Limits: "Silent for an ancestor that a declared tag implies, for a name that the same code asks for and reads the `ok` of, " +
		"and where a module declares a name that cannot be known.",
	Bad:  example("Combat", `b.Tag("State.InCombat")`) + asking("State.InCombt"),
	Good: example("Combat", `b.Tag("State.InCombat")`) + asking("State.InCombat"),
	Run:  checkUndeclared,
}

func asking(tag string) string {
	return `func main() {
	c, err := gameplay.NewConfig().Use(Combat{}).Build()
	if err != nil {
		panic(err)
	}
	tags, err := c.BakeTags()
	if err != nil {
		panic(err)
	}
	_ = tags.Range("` + tag + `")
}
`
}

func checkUndeclared(pass *rule.Pass) {
	prog, main := pass.Program()
	if prog == nil {
		return
	}
	for _, u := range prog.Undeclared() {
		r, where := rule.Report{At: main, About: []place.Place{u.Place}}, " at "+u.Place.String()
		for _, s := range pass.Lookups {
			if s.Site.Place() == u.Place && s.Detail.Kind == u.Kind && s.Detail.Name == u.Asked {
				r.At, where = rule.WhereArg(pass, s), ""
			}
		}
		noun, outcome := "tag", "it matches nothing"
		if u.Kind == runtimeapi.LookupAttribute {
			noun, outcome = "stat", "there is no such stat"
		}
		hint := "declare it in a module"
		if u.Unused != "" {
			hint = fmt.Sprintf("%s declares it, but is not used", u.Unused)
		} else if nearest, ok := spell.Nearest(u.Asked, u.Declared); ok {
			hint = fmt.Sprintf("the nearest is %q", nearest)
		}
		r.Message = fmt.Sprintf("the %s %q is asked for%s, but no module of the program declares it, so %s; %s", noun, u.Asked, where, outcome, hint)
		pass.Report(r)
	}
}
