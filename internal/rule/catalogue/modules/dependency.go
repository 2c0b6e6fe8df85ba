package modules

import (
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

var missingDependency = &rule.Rule{
	Code:   "VXS0953",
	Title:  "A module's dependency is not used",
	Finds:  "A composition that uses a module, but not one that it depends on.",
	Why:    "The list given to `Use` is the whole of a game's gameplay, so `Build` pulls nothing in: it refuses.",
	Limits: "Silent in test files. It is undecided if the dependency is used only on some paths, or if the list of modules cannot be known.",
	Bad:    example("Items", "") + example("Inventory", `b.DependsOn(Items{})`) + composing("Inventory{}"),
	Good:   example("Items", "") + example("Inventory", `b.DependsOn(Items{})`) + composing("Inventory{}, Items{}"),
	Run:    reportRefusals(program.MissingDependency),
}
