package program

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/model"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// A Composition is a call of Build, with why it may refuse.
type Composition struct {
	*trace.Composition
	Problems []*Problem
}

func (c *Composition) add(p *Problem) {
	if p != nil && !slices.Contains(c.Problems, p) {
		c.Problems = append(c.Problems, p)
	}
}

func (m *Model) judgeCompositions() {
	for _, built := range m.Trace.Compositions {
		c := &Composition{Composition: built}
		m.Compositions = append(m.Compositions, c)
		if c.Doubt != nil {
			c.add(m.unknown("which modules are in the composition that is built at "+c.Place().String(), c.Doubt))
		}
		for _, module := range c.Modules {
			m.judgeModule(c, module)
		}
		m.judgeClashes(c)
		m.judgeDependencies(c)
	}
	for _, module := range m.Trace.Modules {
		if module.Use.Call == nil && module.Items != nil { // a Configure method, or a helper of one, is the entry
			alone := &Composition{Composition: &trace.Composition{Modules: []*trace.Module{module}}}
			m.judgeModule(alone, module)
			m.judgeClashes(alone)
		}
	}
}

// judgeModule finds what is wrong with single items.
func (m *Model) judgeModule(c *Composition, module *trace.Module) {
	if module.Type != "" && module.Doubt != nil {
		c.add(m.unknown("all that module "+module.Label()+" declares", module.Doubt))
	}
	if nameless, doubt := m.Trace.Holds(module.Nameless, module.When); nameless != trace.No {
		c.add(m.add(&Problem{Kind: Refused, Event: module.Use, Subject: string(module.Type), Doubt: cmp.Or(doubt, m.Trace.Chosen(module.Use)), Question: "cannot tell whether a module without a name is used",
			Say: func(at string) string {
				return fmt.Sprintf("module %s, which is used%s, has an empty name, so Build refuses it; return one from Name", module.Type, cmp.Or(at, " here"))
			}}))
	}
	nth := map[string]int{}
	for _, item := range module.Items {
		if item.Doubt != nil {
			c.add(m.unknown("what is declared at "+item.Place().String(), item.Doubt))
		}
		kind, err := m.checkItem(item)
		if err == nil {
			if item.Kind == runtimeapi.Attribute && mayBeOutside(item) {
				c.add(m.unknown(fmt.Sprintf("whether the stat %q starts within its bounds", item.Name.Value),
					&trace.Doubt{Place: item.Place(), Reason: "one of its numbers is not a constant", Remedy: "give constants, or set the value once the game runs"}))
			}
			continue
		}
		// A caller may know the name that a helper does not, and yet see the same mistake.
		subject := fmt.Sprint(item.Place(), strings.Replace(err.Error(), "stat "+strconv.Quote(item.Name.Value), unnamed, 1))
		nth[subject]++
		static := ""
		if method := symbol.MethodOf(item.Type, "DataContract"); kind == BadContract && slices.Contains(m.Record(method.Package()).Unnamed, method) {
			static = method.Package()
		}
		c.add(m.add(&Problem{Kind: kind, Doubt: m.Trace.Chosen(item.Event), Event: item.Event, Subject: fmt.Sprint(subject, nth[subject]), About: []place.Place{item.Place()},
			Static:   static,
			Question: "cannot tell whether this is declared: " + err.Error(),
			Say:      func(at string) string { return err.Error() + spell.See(strings.TrimPrefix(at, " at ")) }}))
	}
}

func mayBeOutside(stat *trace.Item) bool {
	bounded := func(n trace.Number) bool { return !n.Known || !math.IsInf(n.Value, 0) }
	return (bounded(stat.Min) || bounded(stat.Max)) && (!stat.Initial.Known || !stat.Min.Known || !stat.Max.Known)
}

const unnamed = "a stat"

// checkItem takes whatever is not known of an item to be all right.
func (m *Model) checkItem(item *trace.Item) (Kind, error) {
	switch s := item.System; {
	case item.Kind == runtimeapi.Attribute:
		return BadDeclaration, checkStat(item)
	case item.Kind == runtimeapi.Tag && item.Name.Known:
		return BadDeclaration, compose.CheckTag(item.Name.Value)
	case item.Kind == runtimeapi.Definition && item.Name.Known:
		return BadContract, compose.CheckContract(item.Type.String(), item.Name.Value)
	case item.Kind == runtimeapi.ModuleSystem && s.HasPhase && s.Phase.Valid():
		if terms := item.Terms; terms.In != nil && terms.Doubt == nil && terms.Phase != s.Phase {
			return Unorderable, fmt.Errorf("system %s is given the phase %s, but its In names %s; make them agree, or remove In", s.Type, s.Phase, terms.Phase)
		}
		if system := m.System(s.Type); system != nil && len(system.Phases) == 1 {
			return Unorderable, compose.CheckSystem(compose.System{Type: s.Type.String(), Phase: s.Phase, Named: system.Phases})
		}
	}
	return Unknown, nil
}

func checkStat(item *trace.Item) error {
	s := compose.Stat{Name: "?", Min: math.Inf(-1), Max: math.Inf(+1)}
	if item.Name.Known {
		s.Name = item.Name.Value
	}
	if item.Min.Known {
		s.Min = item.Min.Value
	}
	if item.Max.Known {
		s.Max = item.Max.Value
	}
	if s.Initial = item.Initial.Value; !item.Initial.Known {
		s.Initial = max(s.Min, min(s.Max, 0))
	}
	err := compose.CheckStat(s)
	if err != nil && !item.Name.Known {
		return errors.New(strings.Replace(err.Error(), `stat "?"`, unnamed, 1))
	}
	return err
}

// clashes says which of a module's items the claims of a problem index, and what kind of mistake it is.
var clashes = map[compose.Kind]struct {
	items runtimeapi.Effect
	kind  Kind
}{
	compose.UsedTwice:       {runtimeapi.Plain, UsedTwice},
	compose.StatTwice:       {runtimeapi.Attribute, StatTwice},
	compose.TagCase:         {runtimeapi.Tag, BadDeclaration},
	compose.DefinitionTwice: {runtimeapi.Definition, DefinitionTwice},
	compose.SharedContract:  {runtimeapi.Definition, BadContract},
}

// A claim is a module, or one of its items.
type claim struct {
	module *trace.Module
	item   *trace.Item
}

func (c claim) event() trace.Event {
	if c.item != nil {
		return c.item.Event
	}
	e := c.module.Use
	e.When = c.module.When
	return e
}

// judgeClashes has the judge that Build itself uses find the claims that clash.
func (m *Model) judgeClashes(c *Composition) {
	var all []claim
	for _, module := range c.Modules {
		if module.Type == "" && module.Use.Call != nil {
			continue
		}
		all = append(all, claim{module: module})
		for _, item := range module.Items {
			if item.Name.Known && item.Doubt == nil || item.Kind == runtimeapi.Definition && item.Type != "" {
				all = append(all, claim{module, item})
			}
		}
	}
	eachCase(len(all), func(active []bool) (impossible [][]int) {
		var plain []compose.Module[typekey.Key]
		var indices []map[runtimeapi.Effect][]int
		for i := 0; i < len(all); {
			module, used := all[i].module, active[i]
			var items []*trace.Item
			own := map[runtimeapi.Effect][]int{runtimeapi.Plain: {i}}
			for i++; i < len(all) && all[i].item != nil; i++ {
				if item := all[i].item; active[i] {
					items, own[item.Kind] = append(items, item), append(own[item.Kind], i)
				}
			}
			if used {
				plain, indices = append(plain, m.plain(module, items)), append(indices, own)
			}
		}
		_, problems := compose.Judge(plain)
		for _, problem := range problems {
			if kind, ok := clashes[problem.Kind]; ok {
				var group []int
				for _, claim := range problem.Claims {
					group = append(group, indices[claim.Module][kind.items][max(0, claim.Item)])
				}
				if !m.clash(c, kind.kind, problem.Message, all[group[0]], all[group[1]]) {
					impossible = append(impossible, group)
				}
			}
		}
		return impossible
	})
}

// plain knows a module's name even if only its Configure method, or a helper of that, is traced.
func (m *Model) plain(module *trace.Module, items []*trace.Item) compose.Module[typekey.Key] {
	plain := module.Plain(items, nil)
	if entry := m.Trace.Entry; module.Use.Call == nil && entry != nil {
		plain.Name = cmp.Or(entry.Name.Receiver(), entry.Name.Short(""))
		if method := m.Func(symbol.Of(entry.Name.Package(), entry.Name.Receiver()+".Name")); method != nil && len(items) > 1 {
			if results := model.Function(m.View, method, false).Results; len(results) == 1 && len(results[0]) == 1 && results[0][0].Known {
				plain.Name = results[0][0].Value
			}
		}
	}
	return plain
}

// clash notes that two claims clash, and reports whether they can be made together.
func (m *Model) clash(c *Composition, kind Kind, message string, first, second claim) bool {
	events := []trace.Event{first.event(), second.event()}
	if events[1].Before(events[0]) {
		slices.Reverse(events)
	}
	is, _, doubt := m.together(false, events...)
	if is == trace.No {
		return false
	}
	p := &Problem{Kind: kind, Doubt: doubt, Question: "cannot tell whether " + strings.Split(message, ";")[0], Say: func(string) string { return message }}
	places := []place.Place{first.event().Place(), second.event().Place()}
	if first.module == second.module {
		p.Event, p.Other, places[0] = second.item.Event, first.item.Call, first.item.Beside(second.item.Call)
	} else {
		p.Event, p.Uses = c.Event, []*trace.Module{first.module, second.module}
		if kind == UsedTwice {
			places = []place.Place{first.module.Listed.Place(), second.module.Listed.Place()}
		}
		p.About = append(p.About, c.Place(), first.module.Use.Place(), second.module.Use.Place())
	}
	m.addClash(c, p, places, first, second)
	return true
}

func (m *Model) addClash(c *Composition, p *Problem, places []place.Place, claims ...claim) {
	for _, claim := range claims {
		if p.Uses != nil {
			p.Subject += " " + string(claim.module.Type)
		}
		if claim.item != nil {
			p.Subject += " " + string(claim.item.Type) + " " + claim.item.Name.Value
		} else {
			p.Subject += fmt.Sprint(" ", claim.module.Use.Place(), claim.module.Use.Arg)
		}
	}
	p.About, p.See = append(p.About, places...), places
	c.add(m.add(p))
}

// DependencyCode is that of the rule which reports a [MissingDependency].
const DependencyCode = "VXS0953"

func (m *Model) judgeDependencies(c *Composition) {
	used := map[typekey.Key]cond.Cond{}
	for _, module := range c.Modules {
		used[module.Type] = m.Trace.Or(used[module.Type], module.When)
	}
	missing := map[typekey.Key]*Problem{} // one missing module is one mistake, however many depend on it
	for _, module := range c.Modules {
		for _, item := range module.Items {
			if item.Kind != runtimeapi.DependsOn || item.Type == "" || c.Doubt != nil {
				continue
			}
			absent, doubt := m.Trace.Holds(used[item.Type].Not(), item.When)
			if absent == trace.No || item.Type == module.Type {
				continue
			}
			if doubt == nil && m.usedAnotherTime(c, item.Type) {
				doubt = &trace.Doubt{Place: c.Place(), Reason: "it depends on when this runs, or how often"}
			}
			p := &Problem{Kind: MissingDependency, Doubt: cmp.Or(doubt, m.Trace.Chosen(item.Event)), Event: c.Event, Uses: []*trace.Module{module},
				About:    []place.Place{c.Place(), module.Use.Place()},
				Question: fmt.Sprintf("cannot tell whether %s, which module %s depends on, is used", item.Type, module.Label())}
			places := []place.Place{item.Place(), module.Listed.Place()}
			isReported := p.Doubt == nil && m.Hiding(DependencyCode, slices.Concat(p.About, places)...) == nil
			if first := missing[item.Type]; first != nil && isReported {
				first.want(module.Label())
				continue
			}
			_, problems := compose.Judge([]compose.Module[typekey.Key]{m.plain(module, []*trace.Item{item})})
			message := problems[len(problems)-1].Message
			p.want(module.Label())
			p.Say = func(string) string {
				if others := p.wanting[1:]; len(others) > 0 {
					return message + "; the same goes for " + spell.Some(others, 3)
				}
				return message
			}
			m.addClash(c, p, places, claim{module, item})
			if isReported {
				missing[item.Type] = p
			}
			m.refused = m.refused || p.Doubt == nil && (c.Joined || len(m.Trace.Frames) == 0)
		}
	}
}

// usedAnotherTime reports whether a module is there when c's call is reached in another round or turn.
func (m *Model) usedAnotherTime(c *Composition, module typekey.Key) bool {
	return slices.ContainsFunc(m.Trace.Compositions, func(other *trace.Composition) bool {
		return other.Path == c.Path && slices.ContainsFunc(other.Modules, func(used *trace.Module) bool { return used.Type == module })
	})
}
