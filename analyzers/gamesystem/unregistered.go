package gamesystem

import (
	"cmp"
	"go/ast"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/program"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

var unregistered = &rule.Rule{
	Code:  program.LackingCode,
	Title: "A service is needed but not registered",
	Finds: "A system whose constructor needs a service that is certain to be missing when the system is built: " +
		"nothing registers it, or that happens too late, or in another registry. Also a `service.Must` that is certain to panic. " +
		"The message names a registration that is never reached, or a near match: a pointer for a value, a concrete type for an interface, " +
		"a plain function for a named one, or a type of the same name from another package. One finding covers all the systems that want the service.",
	Why: "The game runs without the system, and only the host's log or the `Activation` says so.",
	Fix: "Registers a value under the interface that is needed, as `service.Add[Terrain]`, if it is the only one that implements it and nothing needs it under its own type. " +
		"There is no fix if a test or a file of another build names either type.",
	Limits: "Silent for a system that `host.Only` or `AddDeclaredFunc` leaves out, and in test files. A service that is registered only on some paths, " +
		"or that a `Provider` of the game's own may supply, is undecided.",
	Bad:  collider + "\tservice.Add(app.Services, &Grid{})\n" + colliderEnd,
	Good: collider + "\tservice.Add[Terrain](app.Services, &Grid{})\n" + colliderEnd,
	Run:  checkUnregistered,
}

const collider = `type Terrain interface{ Height(x int) int }

type Grid struct{}

func (*Grid) Height(int) int { return 0 }

//vixen:gamesystem
type Collide struct{ terrain Terrain }

func NewCollide(t Terrain) *Collide { return &Collide{terrain: t} }

func (*Collide) Update(frame.Tick) error { return nil }

type Game struct{}

func (Game) OnInitialise(app *host.App) error {
`

const colliderEnd = `	return nil
}

func main() {
	if _, err := host.Start(Game{}); err != nil {
		panic(err)
	}
}
`

func checkUnregistered(pass *rule.Pass) {
	spelt := map[typekey.Key]typekey.Key{} // what a fix makes of a registration
	for _, f := range pass.Findings(program.Lacking) {
		r, t := pass.Describe(f, nil), f.Model.Trace
		for _, near := range f.Near {
			if !near.Implements || r.Fix != nil || !f.Model.Whole() || t.Losses != nil || t.Asked[near.Claim.Key] || cmp.Or(spelt[near.Claim.Key], near.Want) != near.Want {
				continue
			}
			// To mend one branch alone would hide the finding, and leave the game wrong in the others.
			alike := keep(t.Claims, func(c *trace.Claim) bool { return c.Key == near.Claim.Key })
			r.Fix, spelt[near.Claim.Key] = registerAs(pass, near.Want, alike...), near.Want
			r.Detail.Untested = near.Claim.Key.Name() + " " + near.Want.Name()
		}
		pass.Report(r)
	}
}

// registerAs returns the fix that makes some claims under another type, if each is a plain call of package service here.
func registerAs(pass *rule.Pass, want typekey.Key, claims ...*trace.Claim) *analysis.SuggestedFix {
	var calls []*ast.CallExpr
	for _, claim := range claims {
		call := pass.Call(claim.Call)
		if call == nil || len(call.Args) != 2 || typekey.Of(pass.TypesInfo.TypeOf(call.Args[1])) != claim.Key || effects.Callee(pass.TypesInfo, call).Package() != runtimeapi.Service {
			return nil
		}
		calls = append(calls, call)
	}
	return edit.TypeArgument(pass, want, calls)
}
