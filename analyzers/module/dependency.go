package module

import (
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

var missingDependency = &rule.Rule{
	Code:   program.DependencyCode,
	Title:  "A module depends on one that the game does not use",
	Finds:  "A composition that uses a module, but not one that it depends on. One finding names all the modules that lack the same one.",
	Why:    "`Build` never adds a dependency by itself, so it returns an error. Pass the dependency to `Use` too.",
	Limits: "Silent in test files. It is undecided if the dependency is used only on some paths, or if the list of modules cannot be known.",
	Bad:    example("Items", "") + example("Inventory", `b.DependsOn(Items{})`) + composing("Inventory{}"),
	Good:   example("Items", "") + example("Inventory", `b.DependsOn(Items{})`) + composing("Inventory{}, Items{}"),
	Run:    reportRefusals(program.MissingDependency),
}
