package model

import (
	"cmp"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// A composition is the result of Build.
type composition struct {
	domain.Object
	*trace.Composition
	signature uint64 // of its modules
}

func (c *composition) Sign(s *domain.State) uint64 {
	return domain.Mix(c.signature, domain.Hash(s, c.Node))
}
func (c *composition) Lost(trace.Cause) { c.Joined = true }

// eachComposed calls f for each item of a kind, dependencies first, where the composition has it.
// It returns a doubt if there may be others.
func (m *tracer) eachComposed(v value, kind runtimeapi.Effect, f func(*trace.Item)) (doubt *trace.Doubt) {
	m.Events++
	m.Each(v, func(v value) {
		c, ok := v.(*composition)
		if !ok {
			if v != domain.Nil {
				doubt = m.DoubtOf(v)
			}
			return
		}
		c.Joined, doubt = c.Joined || kind == runtimeapi.ModuleSystem, cmp.Or(doubt, c.Doubt)
		if slices.ContainsFunc(c.Modules, m.sortsAnywhere) {
			m.Time++
			defer m.Contest(m.Time, m.Cells, m.Because(trace.Lost, "it depends on the order of the modules, whose names or dependencies vary"))
		}
		used, round := map[typekey.Key]cond.Cond{}, 0
		for _, i := range compose.Sort(c.Plain()) {
			mod := c.Modules[i]
			twice := m.And(used[mod.Type], mod.When) != cond.False // which is mistake enough
			used[mod.Type], doubt = m.Or(used[mod.Type], mod.When), cmp.Or(doubt, mod.Doubt)
			for _, item := range mod.Items {
				if item.Kind != kind || twice {
					continue
				}
				// It may have been built in another task, whose path has no bearing on this one.
				when := item.When
				if item.Always(m.Trace) {
					when = mod.When
				}
				m.Round(round+int(c.Sign(m.State)>>2), func() { m.Under(m.Given(when, c.When), func() { f(item) }) })
				round++
			}
		}
	})
	return doubt
}

// sortsAnywhere reports whether a module's place among the others is not known.
func (m *tracer) sortsAnywhere(mod *trace.Module) bool {
	return !mod.Name.Known || slices.ContainsFunc(mod.Items, func(item *trace.Item) bool { return item.Kind == runtimeapi.DependsOn && !item.Always(m.Trace) })
}

// addModuleSystems adds a composition's systems on behalf of a call. Each of several compositions is a mode of its own.
func (m *tracer) addModuleSystems(targets []target, of, provider value, call *trace.Call) {
	m.Each(of, func(v value) {
		c, ok := v.(*composition)
		for _, t := range targets {
			overlaps := func(other trace.Mode) bool { return m.May(other.When) }
			if ok && !slices.ContainsFunc(t.Modes, overlaps) {
				t.Modes = append(t.Modes, trace.Mode{When: m.PC, Modules: c.Modules})
			}
		}
	})
	doubt := m.eachComposed(of, runtimeapi.ModuleSystem, func(item *trace.Item) {
		s := &trace.Step{Event: m.event(0), Kind: trace.ByModule, Item: item}
		s.Call = call
		m.unlessOvertaken(targets, func() {
			made := m.construct(s, m.payloads[item], provider)
			s.System.Phase, s.System.HasPhase = item.System.Phase, item.System.HasPhase
			if !item.System.HasPhase {
				s.System.Doubt = item.System.Doubt
			}
			m.step(targets, s, made)
		})
	})
	for _, t := range targets {
		t.Doubt = cmp.Or(t.Doubt, doubt)
	}
}

// addModuleServices returns the condition that one of the modules' functions fails.
func (m *tracer) addModuleServices(composition, registry value) (failed cond.Cond) {
	doubt := m.eachComposed(composition, runtimeapi.ModuleServices, func(item *trace.Item) {
		m.Under(failed.Not(), func() {
			m.within(scope{item: item, older: m.Cells}, func() {
				failed = m.Or(failed, m.attempt(func() value { return m.Invoke(m.payloads[item], registry) }))
			})
		})
	})
	if doubt != nil { // modules that are not seen may register anything
		m.EachTarget(registry, func(c *cell) {
			c.Holds = append(c.Holds, domain.Hold{Holder: domain.Anyone, Since: m.Clock, Cause: trace.Cause{Kind: trace.Lost, Reason: doubt.Reason, At: doubt}})
		})
		m.Tick(domain.Anyone)
	}
	return failed
}

func (m *tracer) bakeTags(r request) value {
	m.Each(r.get(runtimeapi.Composition), func(v value) {
		c, ok := v.(*composition)
		if !ok {
			c = &composition{Composition: new(trace.Composition)}
		}
		content := new(trace.Module)
		m.EachItem(r.get(runtimeapi.Items), func(i int, v value) {
			tag := &trace.Item{Event: m.Now(i), Kind: runtimeapi.Tag, Name: domain.AsName(v)}
			if !tag.Name.Known {
				return
			}
			content.Items = append(content.Items, tag)
			if problems := m.judgeTags(c, content, m.May); problems != nil {
				refused := cond.True
				if m.judgeTags(c, content, func(when cond.Cond) bool { return m.Implies(m.PC, when) }) == nil {
					refused = m.Maybe()
				}
				m.misuse(refused, problems[0].Message).Arg = i
				content.Items = content.Items[:len(content.Items)-1]
			}
		})
	})
	return domain.Results(r.get(runtimeapi.Composition), m.refusal())
}

// judgeTags returns what BakeTags would refuse, were there only the tags whose conditions count.
func (m *tracer) judgeTags(c *composition, content *trace.Module, counts func(cond.Cond) bool) []compose.Problem {
	plain := func(mod *trace.Module) compose.Module[typekey.Key] {
		return mod.Plain(slices.DeleteFunc(slices.Clone(mod.Items), func(item *trace.Item) bool { return !counts(item.When) }), nil)
	}
	return compose.JudgeContent(domain.Map(c.Modules, plain), plain(content).Tags)
}

// A lookup is one whose result may yet turn out to decide whether the game goes on.
type lookup struct {
	*trace.Lookup
	found *domain.Unknown
}

func (m *tracer) lookUp(r request) value {
	found := m.Split(r.get(runtimeapi.Name), func(v value) value {
		found := m.Unknown(trace.Input, "it says whether there is such a name")
		m.Each(r.get(runtimeapi.Composition), func(in value) {
			l := &trace.Lookup{Event: m.Now(0), Kind: r.Effect, Name: domain.AsName(v).Value, Item: m.current().item}
			if c, ok := in.(*composition); ok {
				l.In = c.Composition
			}
			if r.Effect == runtimeapi.FindDefinition {
				l.Type = r.key
			}
			if domain.AsName(v).Known {
				m.Lookups, m.lookups = append(m.Lookups, l), append(m.lookups, &lookup{l, found})
			}
		})
		return found
	})
	thing := m.Unknown(trace.Input, "it is a stat, a tag or a definition")
	if r.Effect == runtimeapi.FindRange {
		return thing
	}
	return domain.Results(thing, found)
}

// Ending is told that the program has ended on some path.
func (m *tracer) Ending() { m.noteFatalLookups(cond.False) }

// noteFatalLookups notes which of the latest lookups must find their name for the game to go on, given where it has failed or ended.
func (m *tracer) noteFatalLookups(failed cond.Cond) {
	const latest = 16
	for _, l := range m.lookups[max(0, len(m.lookups)-latest):] {
		if absent, tested := l.found.WasZero(); tested && !l.Required {
			over := m.Or(m.Ended, failed)
			l.Required = m.Implies(m.And(l.When, absent), over) && !m.Implies(l.When, over)
		}
	}
}

func (m *tracer) loadContent(r request) value {
	built := r.get(runtimeapi.Composition)
	m.Each(built, func(c value) {
		m.Each(r.get(runtimeapi.Files), func(v value) {
			l := &trace.Load{Event: m.event(1)}
			switch inner := domain.Unbox(v).(type) {
			case domain.Zero:
				return // it is refused
			case *files:
				l.Files = inner.Files
			case *domain.Unknown:
				l.Doubt = m.DoubtOf(inner)
			default:
				l.Doubt = m.Because(trace.Lost, "the files are in a file system that vixvet cannot read").Doubt()
			}
			if known, ok := c.(*composition); ok {
				l.Composition = known.Composition
			} else {
				l.Doubt = m.DoubtOf(c)
			}
			m.Loads = append(m.Loads, l)
		})
	})
	return domain.Results(built, m.Unknown(trace.Input, "it is the error of reading files")) // a game may do without a folder
}
