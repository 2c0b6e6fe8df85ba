package gamesystem

import (
	"cmp"
	"fmt"
	"go/ast"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"
	"golang.org/x/tools/go/types/typeutil"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

var unregistered = &rule.Rule{
	Code:  "VXS0906",
	Title: "A system needs a service that nothing registers",
	Finds: "A declared or composed system that needs a service which no code that the program can reach registers. " +
		"The message names a near match: a pointer for a value, a concrete type for an interface, or a type of the same name from another package.",
	Why: "The game boots without the system, and only a line in its log says so.",
	Fix: "Spells the type argument of `service.Add`, where one registered type implements the interface and nothing needs it as it is.",
	Limits: "Silent in a program with a `Provider` of its own, a predicate over the declared systems, or a key that cannot be known. " +
		"Any registration that may run counts, in any registry and at any time; one in a test file does not.",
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

// A consumer is a system with the services that it must get.
type consumer struct {
	typ   typekey.Key
	needs []typekey.Key
	about []place.Place  // where it is declared comes first
	at    analysis.Range // if that is in package main
}

func checkUnregistered(pass *rule.Pass) {
	prog, main := pass.Program()
	if prog == nil || !prog.Boots() || prog.Chooses() {
		return
	}
	services, all := prog.Services(), consumers(pass, prog)
	spelt := map[typekey.Key]typekey.Key{} // what a fix makes of a registered key
	for _, c := range all {
		missing := services.Missing(c.needs)
		if missing == nil {
			continue
		}
		r := rule.Report{At: c.at, About: c.about}
		subject := c.typ.String()
		if c.at == nil {
			r.At, subject = main, fmt.Sprintf("%s (%s)", subject, c.about[0])
		}
		r.Message = fmt.Sprintf("%s needs %s, which nothing in the program registers, so it will not run", subject, list(missing))

		var hints []string
		for _, want := range missing {
			near, ok := services.Near(want)
			if !ok {
				continue
			}
			hints = append(hints, near.Hint)
			if near.Implements && r.Fix == nil && cmp.Or(spelt[near.Key], want) == want && !isNeeded(prog, all, near.Key) {
				r.Fix, spelt[near.Key] = spellTypeArgument(pass, r.At, near, want), want
			}
		}
		if hints == nil {
			hints = []string{"register it with service.Add or service.AddValue"}
		}
		r.Message += "; " + strings.Join(hints, "; ")
		pass.Report(r)
	}
}

func consumers(pass *rule.Pass, prog *program.Program) []consumer {
	var all []consumer
	seen := map[typekey.Key]bool{}
	for _, s := range prog.Declared() {
		c := consumer{typ: s.Type, needs: s.Constructor.Needs, about: []place.Place{s.Place(), s.ConstructorPlace()}}
		if s.Place().Package == prog.Path {
			c.at = pass.NameAt(pass.Pkg.Scope().Lookup(s.Type.Name()))
		}
		all, seen[s.Type] = append(all, c), true
	}
	for _, trace := range prog.Traces(runtimeapi.Compose, runtimeapi.AddSystems) {
		for _, loop := range trace.Loops {
			for _, step := range loop.Steps {
				if step.Kind != interp.ByModule || step.Item == nil || step.Item.Doubtful || step.System.Type == "" || seen[step.System.Type] {
					continue
				}
				c := consumer{typ: step.System.Type, needs: step.System.Needs, about: []place.Place{step.Item.Place()}}
				for _, call := range step.Item.Stack() {
					if call.In.Configures {
						c.about = append(c.about, call.Place())
					}
				}
				if s := prog.System(c.typ); s != nil {
					c.about = append(c.about, s.Place())
				}
				if call := pass.Source.Call(step.Item.Call); call != nil {
					c.at = call.Args[len(call.Args)-1]
				}
				all, seen[c.typ] = append(all, c), c.needs != nil
			}
		}
	}
	return all
}

func isNeeded(prog *program.Program, all []consumer, key typekey.Key) bool {
	return slices.ContainsFunc(all, func(c consumer) bool { return slices.Contains(c.needs, key) }) ||
		slices.ContainsFunc(prog.Sites(runtimeapi.Get, runtimeapi.Must), func(s program.Site) bool { return s.Key == key || !s.Key.Known() })
}

// spellTypeArgument returns the fix
//
//	service.Add(r, grid)  ->  service.Add[Terrain](r, grid)
//
// if that call is in the file of the finding.
func spellTypeArgument(pass *rule.Pass, at analysis.Range, near program.Near, want typekey.Key) *analysis.SuggestedFix {
	file := pass.FileAt(at.Pos())
	for n := range ast.Preorder(file) {
		call, ok := n.(*ast.CallExpr)
		if !ok || len(call.Args) != 2 || pass.Place(call) != near.Site.Place {
			continue
		}
		fn := typeutil.StaticCallee(pass.TypesInfo, call)
		if fn == nil || fn.Pkg().Path() != runtimeapi.Service || typekey.Of(pass.TypesInfo.TypeOf(call.Args[1])) != near.Key {
			continue
		}
		name, imports, ok := edit.New(pass.Pass).TypeName(file, call.Pos(), want)
		if !ok {
			return nil
		}
		from := call.Fun.End()
		if index, ok := call.Fun.(*ast.IndexExpr); ok {
			from = index.Lbrack
		}
		return &analysis.SuggestedFix{
			Message:   "Register it as " + name,
			TextEdits: append(imports, analysis.TextEdit{Pos: from, End: call.Fun.End(), NewText: []byte("[" + name + "]")}),
		}
	}
	return nil
}

func list(keys []typekey.Key) string {
	names := make([]string, len(keys))
	for i, key := range keys {
		names[i] = key.String()
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " and " + names[last]
	}
	return names[0]
}
