package gamesystem

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/wiring/interp"
)

var early = &rule.Rule{
	Code:  earlyCode,
	Title: "AddDeclared is called while the host is still booting",
	Finds: "`AddDeclared` on the host's loop, reached from a game's `OnInitialise` or a contribution's `Contribute` " +
		"through any helpers, in any package. The message shows the chain of calls.",
	Why: "The host adds the declared systems itself once set-up has returned, so each would run twice. " +
		"The early copies would also miss the services that are registered after the call.",
	Fix: "Removes the call, or the call of a helper that does nothing else.",
	Limits: "A loop that the set-up makes for itself, such as a preview's, may get the declared systems. " +
		"So may the loop of a type whose `OnInitialise` does not make it a `host.Game`.",
	Bad: `type Shop struct{}

func (Shop) OnInitialise(app *host.App) error {
	return app.Loop.AddDeclared(app.Services).Err()
}
`,
	Good: `type Shop struct{}

func (Shop) OnInitialise(app *host.App) error {
	return nil
}
`,
	Run: reportAdditions(earlyCode),
}

func findEarly(t *interp.Trace) []interp.Sighting[misstep] {
	var seen []interp.Sighting[misstep]
	for _, loop := range t.Loops {
		for _, step := range loop.Steps {
			if step.Kind == interp.Boot {
				break
			}
			if chain := bootChain(loop, step); chain != nil {
				seen = append(seen, interp.Sighting[misstep]{Event: step.Event, Detail: misstep{step, func(site *interp.Call) string {
					return fmt.Sprintf("AddDeclared is reached from set-up (%s%s), but the host adds the declared systems itself afterwards, so each would run twice; remove the call",
						describeChain(chain), elsewhere(site, step.Call))
				}, true}})
			}
		}
	}
	return seen
}

// bootChain returns the calls from OnInitialise or Contribute to a step that
// gives a host's loop the declared systems, or nil if it is no such step.
func bootChain(loop *interp.Loop, step interp.Step) []*interp.Call {
	if step.Kind != interp.Declared || !loop.Host || step.Later {
		return nil
	}
	stack := step.Stack()
	for i, call := range slices.Backward(stack) {
		if call.In.Boots {
			return stack[i:]
		}
	}
	return nil
}

func describeChain(chain []*interp.Call) string {
	var names []string
	for i, call := range chain {
		name := call.In.Name.Short(chain[0].In.Name.Package())
		if call.InLiteral && i > 0 && call.In != chain[i-1].In {
			name = "a func in " + name
		}
		names = append(names, name)
	}
	names = slices.Compact(names)
	const ends = 8 // what is shown of each end of a long chain
	if len(names) > 2*ends+1 {
		names = slices.Replace(names, ends, len(names)-ends, fmt.Sprintf("%d more", len(names)-2*ends))
	}
	return strings.Join(names, " -> ") + " -> AddDeclared"
}

// elsewhere names the place of call, if that is not where the finding is.
func elsewhere(site, call *interp.Call) string {
	if site == call {
		return ""
	}
	return " at " + call.Place().String()
}
