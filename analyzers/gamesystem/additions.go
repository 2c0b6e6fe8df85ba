package gamesystem

import (
	"go/ast"
	"slices"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/wiring/interp"
)

// A misstep is a step that should not be taken on a loop.
type misstep struct {
	interp.Step
	message   func(site *interp.Call) string
	removable bool
}

// wrongAdditions holds the findings of VXS0902 and VXS0901. They are worked out
// together since a call gets only one, and since their fixes must agree on
// which variables and imports are left over.
type wrongAdditions struct {
	reports map[string][]rule.Report // by code
	calls   map[*ast.CallExpr]bool
}

const earlyCode, doubledCode = "VXS0902", "VXS0901"

func findWrongAdditions(pass *rule.Pass) *wrongAdditions {
	w := &wrongAdditions{reports: map[string][]rule.Report{}, calls: map[*ast.CallExpr]bool{}}
	var codes []string
	var reports []rule.Report
	var targets []edit.Target
	add := func(code string, sightings []interp.Sighting[misstep]) {
		for _, s := range sightings {
			w.calls[pass.Source.Call(s.Site)], w.calls[pass.Source.Call(s.Call)] = true, true
			r := rule.Report{At: rule.Where(pass, s), Message: s.Detail.message(s.Site)}
			remove := target(pass, s)
			if remove.List != nil {
				r.At = remove.Arg
			} else if s.Detail.Kind == interp.ByHand || s.Detail.Kind == interp.ByScene {
				r.At = rule.WhereArg(pass, s)
			}
			if s.Detail.Item != nil {
				r.About = append(r.About, s.Detail.Item.Place())
			}
			if !pass.Suppressed(code, r) {
				codes, reports, targets = append(codes, code), append(reports, r), append(targets, remove)
			}
		}
	}

	early := rule.Find(pass, findEarly)
	add(earlyCode, early)
	add(doubledCode, slices.DeleteFunc(
		rule.Find(pass, func(t *interp.Trace) []interp.Sighting[misstep] { return findDoubled(pass, t) }),
		func(s interp.Sighting[misstep]) bool {
			return s.Site != nil && slices.ContainsFunc(early, func(e interp.Sighting[misstep]) bool {
				return slices.ContainsFunc(e.Stack(), func(c *interp.Call) bool { return c.Node == s.Site.Node }) && s.Detail.Kind == interp.Declared
			})
		}))

	for i, fix := range edit.Removals(pass.Pass, targets) {
		reports[i].Fix = fix
		w.reports[codes[i]] = append(w.reports[codes[i]], reports[i])
	}
	return w
}

// target returns what to remove, unless that does more than the wrong step.
func target(pass *rule.Pass, s interp.Sighting[misstep]) edit.Target {
	if s.Site == s.Call && s.Detail.Kind == interp.ByHand && s.Detail.removable {
		if t := inList(pass, pass.Source.Call(s.Site), s.Detail.System.Type); t.List != nil {
			return t
		}
	}
	switch {
	case s.Site == nil || !s.Detail.removable || !s.Trace.Once(s.Site) || s.Site.ArgumentsWire:
	case s.Site == s.Call && s.Detail.Kind != interp.Declared && pass.Argument(s.Event) != nil:
		return edit.Target{Call: pass.Source.Call(s.Site), Arg: pass.Argument(s.Event)}
	case s.Site == s.Call && s.Detail.Kind == interp.Declared, s.Site.DoesOneThing():
		return edit.Target{Call: pass.Source.Call(s.Site)}
	}
	return edit.Target{}
}

func reportAdditions(code string) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for _, r := range rule.Shared(pass, findWrongAdditions).reports[code] {
			pass.Report(r)
		}
	}
}
