package gamesystem

import (
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

var doubled = &rule.Rule{
	Code:  "VXS0901",
	Title: "A marked system is added twice",
	Finds: "A marked type or function that is in one frame twice: it is listed twice, or it is one of the declared systems and is also added by hand, " +
		"by a scene, by a module or by another system's constructor. Also `AddDeclared` twice on one loop, or on a host's.",
	Why: "A loop runs every system that it is given, so this one runs twice on each tick, on two copies of its state.",
	Fix: "Removes the call, the argument or the element of a list, if the game then does the same: the other copy is certain to be built, in every build, from the same arguments and before a frame runs; " +
		"nothing else keeps the removed one; making it has no side effect; and it does not run ahead of a system that is added by hand and has a variable in common with it. " +
		"A package that is then unused becomes a blank import, so that its systems stay linked.",
	Limits: "Silent for two systems of an unmarked type, for a loop that may have been closed in between, and for calls in branches that exclude each other. Two listings with different `When` conditions are only a doubt, as are two values that differ and have a `ShouldRun`. " +
		"A library's helper that takes the `App` is judged where it is called. A library's own `OnInitialise` or `Contribute` cannot see whether the program " +
		"passes `host.Only`: there the message says what it assumes, there is no fix, and the `vixvet` command drops the finding if no program has the mistake.",
	Bad: restock + `
func (Shop) OnInitialise(app *host.App) error {
	app.Loop.Add(NewRestock())
	return nil
}
`,
	Good: restock + `
func (Shop) OnInitialise(app *host.App) error {
	return nil
}
`,
	Run: reportAdditions(program.Doubled),
}

const restock = `//vixen:gamesystem
type Restock struct{}

func NewRestock() *Restock { return &Restock{} }

func (*Restock) Update(frame.Tick) error { return nil }

type Shop struct{}
`
