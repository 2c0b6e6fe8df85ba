package module

import (
	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/rule"
)

var statTwice = &rule.Rule{
	Code:   "VXS0951",
	Title:  "A stat is declared twice",
	Finds:  "Two declarations of one stat in a composition, by two modules or by one.",
	Why:    "Each has its own initial value and bounds, and neither should win by chance, so `Build` refuses them.",
	Limits: "Silent for modules that are never composed together, for a declaration or a `Use` that may not run, and in test files.",
	Bad: example("Combat", `b.Attribute("Health", 1000)`) + example("Survival", `b.Attribute("Health", 100)`) +
		composing("Combat{}, Survival{}"),
	Good: example("Combat", `b.Attribute("Health", 1000)`) + example("Survival", `b.DependsOn(Combat{})`) +
		composing("Combat{}, Survival{}"),
	Run: reportRefusals(compose.StatTwice),
}
