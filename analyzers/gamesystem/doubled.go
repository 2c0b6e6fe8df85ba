package gamesystem

import (
	"fmt"
	"go/token"
	"slices"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/interp"
)

var doubled = &rule.Rule{
	Code:  doubledCode,
	Title: "A declared system is added twice",
	Finds: "A marked type that is also added by hand, by `AddEach` or by a module, to a host's loop or to one that gets " +
		"`AddDeclared`; and `AddDeclared` twice on one loop, or on a host's.",
	Why: "A loop keeps all that it is given, so the system runs twice in every frame, on two copies of its state.",
	Fix: "Removes the call, the argument, or the element of a list that is made for the call. A package that is then unused becomes a blank import, so that its systems stay linked.",
	Limits: "Silent for a loop that never gets the declared systems, such as a test's or a scene's; for one that gets them " +
		"through a predicate or is closed in between; and for calls in branches that exclude each other. " +
		"A library's helper that takes the `App` is judged where it is called. But a library's own `OnInitialise`, `Contribute` or system " +
		"cannot see that the program passes `host.Only`: there, suppress the finding.",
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
	Run: reportAdditions(doubledCode),
}

const restock = `//vixen:gamesystem
type Restock struct{}

func NewRestock() *Restock { return &Restock{} }

func (*Restock) Update(frame.Tick) error { return nil }

type Shop struct{}
`

func findDoubled(pass *rule.Pass, t *interp.Trace) []interp.Sighting[misstep] {
	d := &doubling{pass: pass}
	for _, loop := range t.Loops {
		hosted, booted := loop.Host && !loop.Filtered, false
		var declared []interp.Step // the first AddDeclared under each guard
		for _, step := range loop.Steps {
			switch booted = booted || step.Kind == interp.Boot; {
			case step.Kind != interp.Declared || step.Call == nil:
			case !booted && bootChain(loop, step) != nil: // that is VXS0902
			case !hosted:
				declared = d.declaredAgain(declared, step)
			// A library's helper or a function value that is handed the App may be set-up's: its callers know.
			case !loop.Given || t.Entry.InMain && !step.Later || t.Entry.EachFrame || t.Entry.Boots:
				d.report(step, nil, "", true, func(site *interp.Call) string {
					return fmt.Sprintf("AddDeclared%s is called on a host's loop, which gets the declared systems at boot, so each runs twice; remove the call",
						elsewhere(site, step.Call))
				})
			}
		}
		for _, step := range loop.Steps {
			if system := d.marked(step); system != nil {
				d.addedToo(step, system, hosted && !d.leftToCallers(t, loop), declared)
			}
		}
	}
	return d.seen
}

type doubling struct {
	pass *rule.Pass
	seen []interp.Sighting[misstep]
}

// leftToCallers reports whether a loop is that of an App which another package
// hands to a helper. Only that package knows whether the host has a predicate.
func (d *doubling) leftToCallers(t *interp.Trace, loop *interp.Loop) bool {
	name := t.Entry.Name
	return loop.Argument && !t.Entry.InMain && !t.Entry.Boots && (token.IsExported(name.Last()) || name.Package() != d.pass.Pkg.Path())
}

func (d *doubling) report(step interp.Step, other *interp.Call, subject string, removable bool, message func(site *interp.Call) string) {
	d.seen = append(d.seen, interp.Sighting[misstep]{Event: step.Event, Other: other, Subject: subject, Detail: misstep{step, message, removable}})
}

// declaredAgain judges an AddDeclared against the earlier ones, and returns those for the next.
func (d *doubling) declaredAgain(earlier []interp.Step, step interp.Step) []interp.Step {
	for _, first := range earlier {
		// The wrong one is that which never runs without the other.
		wrong, right := step, first
		if !wrong.When.Entails(right.When) {
			wrong, right = right, wrong
		}
		if wrong.When.Entails(right.When) {
			d.report(wrong, right.Call, "", true, func(site *interp.Call) string {
				return fmt.Sprintf("AddDeclared%s is called on a loop that also gets it at %s, so every declared system runs twice; remove the call",
					elsewhere(site, wrong.Call), right.Beside(wrong.Call))
			})
			return earlier
		}
	}
	return append(earlier, step)
}

// marked returns the marked type that a step certainly adds, or nil.
func (d *doubling) marked(step interp.Step) *facts.System {
	if step.Call == nil || step.Doubtful || step.Item != nil && step.Item.Doubtful || step.System.Type == "" {
		return nil
	}
	if system := d.pass.View().System(step.System.Type); system != nil && system.Constructor != nil {
		return system
	}
	return nil
}

func (d *doubling) addedToo(step interp.Step, system *facts.System, hosted bool, declared []interp.Step) {
	say := func(site *interp.Call, loop string) string {
		how, remedy := "added by hand"+elsewhere(site, step.Call), "this addition, or the marker"
		if step.Kind == interp.ByModule {
			how, remedy = fmt.Sprintf("built by module %s at %s", step.Module.Label(), step.Item.Place()), "it from the module, or remove the marker and use frame.Make"
		} else if step.System.Of {
			how, remedy = "listed in AddEach"+elsewhere(site, step.Call), "it from the list, or keep it out of the declared systems with a predicate such as host.Only"
		}
		return fmt.Sprintf("%s is marked as a system (%s) and also %s, on %s, so it runs twice; remove %s",
			system.Type.Name(), system.Place(), how, loop, remedy)
	}
	subject, removable := string(system.Type), step.Kind != interp.ByModule

	if hosted {
		d.report(step, nil, subject, removable, func(site *interp.Call) string { return say(site, "a host's loop") })
	} else if i := slices.IndexFunc(declared, func(all interp.Step) bool { return step.When.Entails(all.When) }); i >= 0 {
		d.report(step, declared[i].Call, subject, removable, func(site *interp.Call) string {
			return say(site, "a loop that gets AddDeclared at "+declared[i].Place().String())
		})
	} else if i := slices.IndexFunc(declared, func(all interp.Step) bool { return all.When.Entails(step.When) }); i >= 0 {
		// The step is needed whenever AddDeclared does not run, so that is the call to blame.
		d.report(declared[i], step.Call, subject, false, func(*interp.Call) string { return say(nil, "the loop that gets AddDeclared here") })
	}
}
