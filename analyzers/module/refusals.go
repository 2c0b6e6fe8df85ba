package module

import (
	"fmt"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

// A refusal is a problem that Build will certainly have. The judge that Build
// itself uses finds it, in the part of the source's modules that is certain.
type refusal struct {
	compose.Problem
	claims []claim
	built  bool // it takes the composition, not just one module
}

// A claim is a module, or one of its items.
type claim struct {
	module *interp.Module
	item   *interp.Item
}

type sighting = interp.Sighting[refusal]

// itemKinds says which of a module's items the claims of a problem index.
var itemKinds = map[compose.Kind]symbol.Name{
	compose.MissingDependency: runtimeapi.DependsOn,
	compose.StatTwice:         runtimeapi.Attribute,
	compose.TagCase:           runtimeapi.Tag,
	compose.DefinitionTwice:   runtimeapi.Definition,
	compose.SharedContract:    runtimeapi.Definition,
}

// refusals returns the package's refusals of one kind.
func refusals(pass *rule.Pass, kind compose.Kind) []sighting {
	all := rule.Shared(pass, func(pass *rule.Pass) []sighting {
		return find(pass, func(t *interp.Trace) []sighting {
			var seen []sighting
			for _, module := range t.Modules {
				seen = append(seen, withinModule(pass, module)...)
			}
			for _, c := range t.Compositions {
				seen = append(seen, betweenModules(c)...)
			}
			return seen
		})
	})
	return slices.DeleteFunc(slices.Clone(all), func(s sighting) bool { return s.Detail.Kind != kind })
}

// find is [rule.Find] outside test files, where a refusal may be the point.
func find[T any](pass *rule.Pass, look func(*interp.Trace) []interp.Sighting[T]) []interp.Sighting[T] {
	return rule.Find(pass, func(t *interp.Trace) []interp.Sighting[T] {
		if t.Entry.InTest() {
			return nil
		}
		return look(t)
	})
}

// judge returns the problems among modules, of whose items it takes those that are known and that keep accepts.
func judge(modules []*interp.Module, keep func(*interp.Item) bool) []refusal {
	plain := make([]program.Module, len(modules))
	kept := make([]map[symbol.Name][]*interp.Item, len(modules))
	for i, module := range modules {
		var items []*interp.Item
		kept[i] = map[symbol.Name][]*interp.Item{}
		for _, item := range module.Items {
			named := item.Kind == runtimeapi.Attribute || item.Kind == runtimeapi.Tag
			if !item.Doubtful && (named && item.Name.Known || item.Type != "") && keep(item) {
				items, kept[i][item.Kind] = append(items, item), append(kept[i][item.Kind], item)
			}
		}
		plain[i] = program.Plain(module, items)
	}

	var found []refusal
	_, problems := compose.Judge(plain)
	for _, p := range problems {
		if itemKinds[p.Kind] == "" && p.Kind != compose.UsedTwice {
			continue // what is wrong with one item is judged where that is declared
		}
		r := refusal{Problem: p}
		for _, c := range p.Claims {
			r.claims = append(r.claims, claim{module: modules[c.Module]})
			if c.Item >= 0 {
				r.claims[len(r.claims)-1].item = kept[c.Module][itemKinds[p.Kind]][c.Item]
			}
		}
		found = append(found, r)
	}
	return found
}

// withinModule returns the clashes between declarations that one module makes together.
func withinModule(pass *rule.Pass, module *interp.Module) []sighting {
	var guards []*interp.Guard
	together := map[*interp.Guard][]*interp.Item{}
	for _, item := range module.Items {
		g := item.When.Settled()
		if together[g] == nil {
			guards = append(guards, g)
		}
		together[g] = append(together[g], item)
	}

	var seen []sighting
	for _, g := range guards {
		part := &interp.Module{Type: module.Type, Name: nameOf(pass, module), Items: together[g]}
		for _, r := range judge([]*interp.Module{part}, func(item *interp.Item) bool { return item.Kind != runtimeapi.DependsOn }) {
			first, second := r.claims[0].item, r.claims[1].item
			seen = append(seen, sighting{Event: second.Event, Other: first.Call, Subject: r.subject(), Detail: r})
		}
	}
	return seen
}

// nameOf returns a module's name even if only its Configure method, or a helper of that, is being followed.
func nameOf(pass *rule.Pass, module *interp.Module) interp.Text {
	if module.Type != "" || module.Items[0].Call == nil {
		return module.Name
	}
	entry := module.Items[0].Stack()[0].In.Name
	if method := pass.Source.Func(symbol.Of(entry.Package(), entry.Receiver()+".Name")); method != nil {
		if results := pass.Tracer.Trace(method).Results; len(results) == 1 && results[0].Known {
			return results[0]
		}
	}
	if entry.Receiver() != "" {
		return interp.Text{Value: entry.Receiver()}
	}
	return interp.Text{Value: entry.Short("")}
}

func betweenModules(c *interp.Composition) []sighting {
	known := slices.DeleteFunc(slices.Clone(c.Modules), func(m *interp.Module) bool { return m.Type == "" })
	certain := slices.DeleteFunc(slices.Clone(known), func(m *interp.Module) bool { return m.Maybe })

	// A clash takes two modules that are both used; a dependency is missing only if no module may be it.
	found := judge(certain, func(item *interp.Item) bool { return !item.Maybe && item.Kind != runtimeapi.DependsOn })
	found = slices.DeleteFunc(found, func(r refusal) bool { return r.claims[0].module == r.claims[1].module })
	if !c.Open {
		found = append(found, slices.DeleteFunc(
			judge(known, func(item *interp.Item) bool { return !item.Maybe && item.Kind == runtimeapi.DependsOn }),
			func(r refusal) bool { return r.Kind != compose.MissingDependency })...)
	}

	var seen []sighting
	for _, r := range found {
		r.built = true
		seen = append(seen, sighting{Event: c.Event, Subject: r.subject(), Detail: r})
	}
	return seen
}

// subject tells r from other refusals at the same call.
func (r refusal) subject() string {
	subject := fmt.Sprint(r.Kind)
	for _, c := range r.claims {
		if r.built {
			subject += " " + string(c.module.Type)
		}
		if c.item != nil {
			subject += " " + string(c.item.Type) + " " + c.item.Name.Value
		} else if c.module.Use.Call != nil {
			subject += fmt.Sprint(" ", c.module.Use.Place(), c.module.Use.Arg)
		}
	}
	return subject
}

// reportRefusals returns a rule's check, which reports one kind of refusal.
func reportRefusals(kind compose.Kind) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for _, s := range refusals(pass, kind) {
			pass.Report(describe(pass, s))
		}
	}
}

func describe(pass *rule.Pass, s sighting) rule.Report {
	r := rule.Report{At: rule.WhereArg(pass, s)}
	if s.Detail.built {
		r.At = whereBuilt(pass, s)
		r.About = append(r.About, s.Place())
	}
	var places []string
	for _, c := range s.Detail.claims {
		event := c.module.Use
		if event.Call != nil && s.Detail.built {
			r.About = append(r.About, event.Place())
		}
		if c.item != nil {
			event = c.item.Event
		}
		if event.Call == nil {
			continue
		}
		at := event.Place()
		if other := s.Detail.claims[0].item; !s.Detail.built && c.item == other {
			at = event.Beside(s.Call)
		}
		if r.About = append(r.About, at); at != pass.Place(r.At) && !slices.Contains(places, at.String()) {
			places = append(places, at.String())
		}
	}
	if r.Message = s.Detail.Message; places != nil {
		r.Message += " (see " + strings.Join(places, " and ") + ")"
	}
	return r
}

// whereBuilt returns the use of the module that is too many, if that stands in
// the file that builds the composition, or else the call of Build.
func whereBuilt(pass *rule.Pass, s sighting) analysis.Range {
	at := rule.Where(pass, s)
	use := s.Detail.claims[len(s.Detail.claims)-1].module.Use
	if arg := pass.Argument(use); arg != nil && s.Trace.Blame(pass.Source, use.Call) == use.Call && pass.Place(arg).File == pass.Place(at).File {
		return arg
	}
	return at
}
