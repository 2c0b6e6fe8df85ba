package module

import (
	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/rule"
)

var missingDependency = &rule.Rule{
	Code:  "VXS0953",
	Title: "A module's dependency is not used",
	Finds: "A composition that uses a module, but not one that it depends on.",
	Why:   "The list given to `Use` is the whole of a game's gameplay, so `Build` pulls nothing in: it refuses.",
	Limits: "Silent if the dependency may be used, as behind a condition; if the list of modules cannot be known; " +
		"if the dependency itself is conditional; and in test files.",
	Bad:  example("Items", "") + example("Inventory", `b.DependsOn(Items{})`) + composing("Inventory{}"),
	Good: example("Items", "") + example("Inventory", `b.DependsOn(Items{})`) + composing("Inventory{}, Items{}"),
	Run:  reportRefusals(compose.MissingDependency),
}
