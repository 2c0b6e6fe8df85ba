package gamesystem

import (
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

var unreplaced = &rule.Rule{
	Code:  "VXS0918",
	Title: "service.Replace replaces nothing",
	Finds: "A `service.Replace` under a type that the registry does not have and that nothing asks for, " +
		"where the registry has a near match, such as an interface that the type implements.",
	Why:    "The key is the static type, so the call adds a service of its own. The systems still get the old one, and a test runs against the real thing.",
	Fix:    "Gives the call the interface as its type argument, unless a file of another build names the type that it has now.",
	Limits: "Silent if a marked system's constructor takes the type, or any code asks a registry for it.",
	Bad:    weathers("service.Replace(r, Drought{})"),
	Good:   weathers("service.Replace[Weather](r, Drought{})"),
	Run: func(pass *rule.Pass) {
		for _, f := range pass.Findings(program.Unreplaced) {
			r := pass.Describe(f, nil)
			if near := f.Near[0]; near.Implements {
				r.Fix, r.Detail.Unbuilt = registerAs(pass, near.Want, near.Claim), near.Claim.Key.Name()
			}
			pass.Report(r)
		}
	},
}

func weathers(replace string) string {
	return `type Weather interface{ Rain() int }

type Sky struct{}

func (Sky) Rain() int { return 3 }

type Drought struct{}

func (Drought) Rain() int { return 0 }

func main() {
	r := new(service.Registry)
	service.Add[Weather](r, Sky{})
	` + replace + `
}
`
}
