package program

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/hint"
	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/ir"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// judgeNeeds returns the problems that keep an entry's system from being built in a frame.
func (m *Model) judgeNeeds(f *Frame, e *Entry) (problems []*Problem) {
	about := []place.Place{e.Place(), e.Call.Place(), e.Traits.Place()}
	if c := e.Traits.Constructor; c != nil {
		about = append(about, e.Traits.At(c.File, c.Pos))
	}
	if e.Item != nil {
		for _, call := range e.Item.Stack() {
			about = append(about, call.Place())
		}
	}
	var absent []*trace.Risk
	for _, r := range e.Needs {
		m.judged[r] = true
		switch {
		case r.Happens == trace.No:
		case r.Kind == trace.Undeclared:
			problems = append(problems, m.unmarked(r, e.listed))
		case r.Happens == trace.Maybe:
			problems = append(problems, m.add(&Problem{Kind: Lacking, Doubt: m.remedied(r), Culprit: e.Place(), Subject: e.Name + string(r.Key), About: about,
				Question: fmt.Sprintf("cannot tell whether %s (%s) gets the %s that it needs", e.Name, e.Place(), r.Key)}))
		case !slices.ContainsFunc(absent, func(other *trace.Risk) bool { return other.Key == r.Key }):
			absent, about = append(absent, r), append(about, r.Place())
		}
	}
	// One missing registration is one mistake, however many systems want it.
	suppressed := m.Hiding(LackingCode, about...) != nil
	absent = slices.DeleteFunc(absent, func(r *trace.Risk) bool {
		first := m.lacks[lackOf(r)]
		if first == nil || suppressed {
			return false
		}
		first.want(e.Name)
		problems = append(problems, first)
		return true
	})
	if len(absent) == 0 {
		return problems
	}
	p := m.add(m.lacking(f, e, absent, about))
	for _, r := range absent {
		if !suppressed {
			m.lacks[lackOf(r)] = p
		}
	}
	return append(problems, p)
}

// LackingCode is that of the rule which reports a [Lacking].
const LackingCode = "VXS0906"

// A lack is a service's absence from the registries below one root.
type lack struct {
	key  typekey.Key
	root int
}

func lackOf(r *trace.Risk) lack {
	return lack{r.Key, append([]int{0}, r.Registries...)[len(r.Registries)]}
}

func (m *Model) lacking(f *Frame, e *Entry, absent []*trace.Risk, about []place.Place) *Problem {
	p := &Problem{Kind: Lacking, Event: e.Event, Step: e.Step, Culprit: e.Place(), About: about, wanting: []string{e.Name}}
	var keys, hints []string
	which := "nothing in the program registers"
	for _, r := range absent {
		why, near := m.WhyAbsent(r)
		if near.Exists || !m.Whole() {
			which = "its registry does not have when it is built"
		}
		if near.Exists { // so the fault may be with the call that builds it
			p.See = []place.Place{e.Call.Place()}
		}
		keys, p.Near = append(keys, r.Key.String()), append(p.Near, near)
		if why != "" && !slices.Contains(hints, why) {
			hints = append(hints, why)
		}
	}
	if hints == nil {
		hints = []string{"register it with service.Add or service.AddValue" + m.asAt(absent[0])}
	}
	p.Subject = e.Name + strings.Join(keys, " ")
	p.Say = func(at string) string {
		if at != "" {
			at = " (" + strings.TrimPrefix(at, " at ") + ")"
		}
		// If it runs in another frame, the reader needs to know which one this is.
		where, cure := "", strings.Join(hints, "; ")
		if slices.ContainsFunc(m.Frames, func(other *Frame) bool {
			return slices.ContainsFunc(other.Running, func(same *Entry) bool { return same.Name == e.Name })
		}) {
			where = " in " + f.Title()
			if e.Batch != nil && e.Batch.Boot {
				cure += "; or leave it out of this host with host.Only"
			}
		}
		if others := p.wanting[1:]; len(others) > 0 {
			where += ", nor will " + spell.Some(others, 3)
		}
		return fmt.Sprintf("%s%s needs %s, which %s, so it will not run%s; %s", e.Name, at, spell.Some(keys, len(keys)), which, where, cure)
	}
	return p
}

// remedied returns the doubt of a risk that a service is absent, with what would settle it.
func (m *Model) remedied(r *trace.Risk) *trace.Doubt {
	doubt := *r.Doubt
	if r.Claims != nil && r.Claims[0].Call != nil {
		doubt.Remedy = fmt.Sprintf("the service is registered at %s, but not on every path, so register it on the others too", ClaimPlace(r.Claims[0]))
	}
	doubt.Remedy = cmp.Or(doubt.Remedy, "register it in set-up, before the systems are built")
	return &doubt
}

func (m *Model) unmarked(r *trace.Risk, listed *trace.Call) *Problem {
	by, name, cure := "frame.Of", r.Key.String(), "mark it //vixen:system, or use frame.Make"
	if r.For.System.OfFunc || r.Text != "" {
		by, cure = cmp.Or(r.Text, "frame.OfFunc"), "mark it //vixen:system or //vixen:draw"
	}
	if r.Key == "" {
		name, cure = "a closure or a method", "mark a package-level function that takes what it needs as services, or add a frame.Func"
	}
	return m.add(&Problem{Kind: Unmarked, Doubt: r.Doubt, Event: r.Event, Step: r.For, Culprit: listed.Place(), Subject: string(r.Key),
		Question: fmt.Sprintf("cannot tell whether %s, which has no marker, is built", name),
		Say: func(at string) string {
			return fmt.Sprintf("%s%s names %s, which has no marker, so %s cannot be built; %s", by, at, name, map[bool]string{true: "it", false: nameOf(r.For.System)}[r.Text == ""], cure)
		}})
}

// A Near is a registration that was probably meant to supply a service.
type Near struct {
	Want       typekey.Key
	Claim      *trace.Claim // nil if there is none
	Exists     bool         // some code registers the wanted key itself
	Implements bool         // the service can be registered under the wanted key, as no other can
}

// WhyAbsent returns a hint about a service that is certainly absent, or "".
func (m *Model) WhyAbsent(r *trace.Risk) (string, Near) {
	var elsewhere *trace.Claim
	exists := Near{Want: r.Key, Exists: true}
	for _, c := range m.Trace.Claims {
		switch late := slices.Contains(r.Registries, c.Registry) && r.Before(c.Event) && m.Trace.And(c.When, r.When) != cond.False; {
		case c.Key != r.Key:
		case late && r.Item != nil && c.Item != nil && c.Item.Module != r.Item.Module:
			return fmt.Sprintf("module %s registers it, at %s, but only after module %s has asked; add DependsOn(%s{}) to %[3]s, next to %[5]s",
				c.Item.Module.Label(), ClaimPlace(c), r.Item.Module.Label(), c.Item.Module.Type, r.Item.Place()), exists
		case late:
			why := fmt.Sprintf("%s is registered too late, at %s", c.Key, ClaimPlace(c))
			if call := c.Parting(r.Call).Place(); !call.SameLine(ClaimPlace(c)) {
				why += ", by the call at " + call.String()
			}
			return why, exists
		default:
			elsewhere = cmp.Or(elsewhere, c)
		}
	}
	if text, near := m.nearMatch(r.Key, r.Registries); near.Claim != nil {
		return text, near
	}
	switch unreached := m.unreached(r.Key, runtimeapi.Register, runtimeapi.RegisterValue, runtimeapi.Replace); {
	case elsewhere != nil && elsewhere.Item != nil:
		return fmt.Sprintf("module %s registers it, at %s, but not for this frame", elsewhere.Item.Module.Label(), ClaimPlace(elsewhere)), exists
	case elsewhere != nil && slices.Contains(r.Registries, elsewhere.Registry):
		return fmt.Sprintf("%s is registered at %s, but on another path; register it on this one too%s", r.Key, ClaimPlace(elsewhere), m.asAt(r)), exists
	case elsewhere != nil:
		return fmt.Sprintf("%s is registered at %s, but in another registry; use that or a service.Child of it, or register it in this one too%s",
			r.Key, ClaimPlace(elsewhere), m.asAt(r)), exists
	case unreached != nil:
		return fmt.Sprintf("%s would register it at %s, but that line is never reached%s", unreached.In.Name.Short(m.Own().Path), unreached.Place(), m.whyUnreached(unreached.In)), exists
	case r.For != nil && r.For.System.OfFunc && slices.Contains(m.Trace.Screens, r.Key):
		return fmt.Sprintf("that is the screen of frame.DrawOn, so mark the function //vixen:draw, at %s, and take the screen last", m.System(r.For.System.Type).Place()), Near{}
	case r.Key == runtimeapi.LayoutKey:
		return "App.Compose registers the layout, or else add the composition's Attributes() with service.Add", Near{}
	case r.Key == runtimeapi.LoopKey || r.Key == runtimeapi.LoggerKey:
		return "only a host's registry has it by itself", Near{}
	}
	return "", Near{}
}

// asAt returns a clause that shows where an absent service belongs: beside the game's latest registration in the nearest of its registries.
func (m *Model) asAt(r *trace.Risk) string {
	for _, registry := range r.Registries {
		for _, c := range slices.Backward(m.Trace.Claims) {
			if c.Registry == registry && c.Item == nil && c.Before(r.Event) && m.Trace.Implies(r.When, c.When) {
				return ", next to " + ClaimPlace(c).String()
			}
		}
	}
	return ""
}

// whyUnreached returns a clause that says why a line of fn has not run, if that is plain.
func (m *Model) whyUnreached(fn *ir.Func) string {
	switch ran := m.Trace.Ran(fn.Code()); {
	case !m.Whole():
	case fn.Kind == ir.Configure && !ran:
		return ", as the module is not used"
	case fn.Kind == ir.SetUp && !ran:
		return ", as no host is given a " + fn.Name.Receiver()
	case fn.Kind == ir.Configure && !m.reach().does(runtimeapi.Compose, runtimeapi.AddComposedServices):
		return ", as nothing calls the composition's AddServices"
	case !ran:
		return ", as that function is never called"
	}
	return ""
}

// nearMatch returns the registration in some registries that most resembles one of the wanted key, and a clause that says how.
func (m *Model) nearMatch(want typekey.Key, registries []int) (string, Near) {
	var claims []*trace.Claim
	var candidates []hint.Candidate
	for _, c := range m.Trace.Claims {
		known := func(other *trace.Claim) bool { return other.Key == c.Key }
		if c.Key != want && c.Key.Known() && slices.Contains(registries, c.Registry) && !slices.ContainsFunc(claims, known) {
			claims, candidates = append(claims, c), append(candidates, hint.Candidate{
				Key: hintKey(c.Key), Place: ClaimPlace(c).String(), SameBase: c.Key.Base() == want.Base(), Unnamed: c.Key == m.Underlying(want),
				Implements: m.keyImplements(c.Key, want), ImplementedBy: m.keyImplements(want, c.Key),
			})
		}
	}
	match, ok := hint.Nearest(hintKey(want), candidates)
	if !ok {
		return "", Near{}
	}
	return match.Text, Near{Want: want, Claim: claims[match.Index], Implements: match.Only && (match.Likeness == hint.Implements || match.Likeness == hint.Unnamed)}
}

// unreached returns a call that has not run of a function of the runtime that has one of some effects, for a service. Tests do not count.
func (m *Model) unreached(key typekey.Key, effects ...runtimeapi.Effect) *trace.Call {
	for _, record := range m.Records() {
		for _, fn := range record.Funcs {
			if !fn.Wires || fn.InTest() {
				continue
			}
			for n := range fn.Code().All() {
				if n.Op != ir.Call || !slices.Equal(n.Args[0].TypeArgs, []typekey.Key{key}) || m.Trace.Ran(n) {
					continue
				}
				if row, _ := runtimeapi.Lookup(n.Args[0].Name); slices.Contains(effects, row.Effect) {
					return &trace.Call{In: fn, Node: n}
				}
			}
		}
	}
	return nil
}

// judgeReplacements finds the calls of service.Replace that add a service which nothing wants, beside the one that they were meant to replace.
func (m *Model) judgeReplacements() {
	for _, c := range m.Trace.Claims {
		if c.Misses == nil || m.Trace.Losses != nil || m.isWanted(c.Key) {
			continue
		}
		if _, near := m.nearMatch(c.Key, c.Misses); near.Claim != nil {
			meant := near.Claim
			m.add(&Problem{Kind: Unreplaced, Event: c.Event, Subject: string(c.Key), About: []place.Place{c.Place()},
				Near: []Near{{Want: meant.Key, Claim: c, Implements: m.keyImplements(c.Key, meant.Key)}},
				Say: func(at string) string {
					return fmt.Sprintf("service.Replace%s registers a %s, which replaces nothing and which nothing asks for, so the %s from %s stays; use service.Replace[%[3]s]",
						at, c.Key, meant.Key, ClaimPlace(meant))
				}})
		}
	}
}

// isWanted reports whether any code that the package links may ask for a service.
func (m *Model) isWanted(key typekey.Key) bool {
	needs := func(s traits.System) bool { return s.Constructor != nil && slices.Contains(s.Constructor.Needs, key) }
	return m.Trace.Asked[key] || m.Trace.Asked[typekey.Unknown] || m.unreached(key, runtimeapi.Get, runtimeapi.Must) != nil ||
		slices.ContainsFunc(m.Records(), func(r *facts.Record) bool { return slices.ContainsFunc(r.Systems, needs) })
}

func hintKey(key typekey.Key) hint.Key {
	path, _ := key.Base().Origin()
	if path == "" {
		return hint.Key{Text: key.String()}
	}
	return hint.Key{Text: key.String(), Name: key.Name(), Path: path}
}

func (m *Model) keyImplements(t, iface typekey.Key) bool {
	have, _ := m.Shape(t)
	want, _ := m.Shape(iface)
	return iface.IsInterface() && len(want) > 0 && have.Has(want)
}

// ClaimPlace returns the call at which a claim's key is given, which for a generic wrapper is not the innermost.
func ClaimPlace(c *trace.Claim) place.Place {
	call := c.Call
	for call != nil && call.Parent != nil && call.In.TypeParams != nil {
		call = call.Parent
	}
	return call.Place()
}

// judgeRisks covers those that belong to no system of a frame.
func (m *Model) judgeRisks() {
	for _, r := range m.Trace.Risks {
		if m.judged[r] || r.Happens == trace.No {
			continue
		}
		p := &Problem{Doubt: r.Doubt, Event: r.Event, Subject: string(r.Key)}
		switch r.Kind {
		case trace.Absent:
			if r.Doubt == nil && m.lacks[lackOf(r)] != nil {
				continue
			}
			if r.Doubt == nil && m.Hiding(LackingCode, r.Place()) == nil && r.Registries != nil {
				m.lacks[lackOf(r)] = p
			}
			why, near := m.WhyAbsent(r)
			p.Near = []Near{near}
			p.Kind, p.Question = Lacking, fmt.Sprintf("cannot tell whether the %s that is asked for at %s is there", r.Key, r.Place())
			p.Say = func(at string) string {
				return fmt.Sprintf("%s is asked for%s, but is not registered at that point, so the call fails; %s", r.Key, at, cmp.Or(why, "register it first"))
			}
			if r.Doubt != nil {
				p.Doubt = m.remedied(r)
			}
		case trace.Taken:
			m.taken(p, r)
		case trace.NilService:
			p.Kind, p.Question = NilService, fmt.Sprintf("cannot tell whether the %s that is added at %s is nil", r.Key, r.Place())
			p.Say = func(at string) string {
				return fmt.Sprintf("the %s that is added%s is nil, so service.Add panics; give it a value, or leave it out and let its users ask with service.Get", r.Key, at)
			}
		case trace.Undeclared:
			m.unmarked(r, r.For.Listed)
			continue
		case trace.NotYetThere:
			// A package that asks for its own systems too early reports that itself.
			root, path := r.Stack()[0].In, m.System(r.Key).Place().Package
			p.Kind, p.Subject = Early, ""
			if root.Name.Package() == path && path != m.Own().Path {
				p.Static = path
			}
			p.Question = fmt.Sprintf("cannot tell whether %s is declared yet at %s", r.Key, r.Place())
			p.Say = func(at string) string {
				return fmt.Sprintf("the marked systems are asked for%s while %s is being initialised, before the generated init function of %s has declared %s, so it is left out; do this in main",
					at, initialiser(root), path, r.Key)
			}
		case trace.Misuse:
			cause, cure, _ := strings.Cut(r.Text, "; ")
			p.Kind, p.Subject, p.Question = Refused, r.Text, fmt.Sprintf("cannot tell whether the call at %s fails because %s", r.Place(), cause)
			p.Say = func(at string) string {
				return fmt.Sprintf("the runtime refuses the call%s: %s; %s", cmp.Or(at, " here"), cause, cmp.Or(cure, "correct the argument"))
			}
		}
		p.About = append(p.About, r.Place())
		m.add(p)
	}
}

func initialiser(fn *ir.Func) string {
	if fn.Kind == ir.Variable {
		return "a variable of package " + fn.Name.Package()
	}
	return "package " + fn.Name.Package()
}

func (m *Model) taken(p *Problem, r *trace.Risk) {
	p.Kind, p.Question = Taken, fmt.Sprintf("cannot tell whether the %s that is added at %s is registered already", r.Key, r.Place())
	if r.Claims == nil {
		return
	}
	first := r.Claims[0]
	p.Other = first.Call
	if r.Doubt != nil {
		doubt := *r.Doubt
		doubt.Remedy = fmt.Sprintf("one may come from %s, so use service.Replace, ask with service.Get first, or make the two exclude each other", first.Beside(r.Call))
		if first.Node == r.Node && first.Beside(r.Call) == r.Place() {
			doubt.Remedy = "add it to a new service.Child each time, or use service.Replace"
		}
		p.Doubt = &doubt
	}
	p.Say = func(at string) string {
		from := first.Beside(r.Call).String()
		if sameWay := first.Node == r.Node && from == r.Place().String(); sameWay {
			from = "an earlier run of the same call"
		}
		return fmt.Sprintf("%s is added%s to a registry that has one from %s, which panics; keep one, use service.Replace, or give each a type of its own", r.Key, at, from)
	}
}
