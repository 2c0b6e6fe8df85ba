package interp

import (
	"cmp"
	"slices"

	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

// runtimeState is what the interpreter knows of the runtime beyond its objects.
type runtimeState struct {
	building  *Step // whose system is being built
	scenes    []scene
	latest    *Frame // that the running code has begun
	framesRun bool
	tested    []*Lookup // the latest, whose results may yet lead to a panic

	// What was done to objects that are not known, and so may have been done to any.
	strayClaims map[typekey.Key]*Doubt // by key; typekey.Unknown stands for all
	strayUse    *Doubt
	strayCloses int
}

// A request is a call of a function of the runtime.
type request struct {
	runtimeapi.Function
	key  typekey.Key // its type argument
	args []value
}

// get returns the argument with the given role, or nil if there is none.
func (r request) get(role runtimeapi.Role) value {
	if i := r.Arg(role); i >= 0 && i < len(r.args) {
		return r.args[i]
	}
	return nil
}

// runtime does what a function of the runtime does.
func (m *machine) runtime(c *closure, args []value) value {
	row, ok := runtimeapi.Lookup(c.name)
	switch {
	case !ok:
		return m.unfollowed(c, args[len(c.bound):], true)
	case row.Effect == runtimeapi.Plain:
		m.derive("", args...)
		m.oldest = 0
		return &unknown{cause: m.because(input, "it comes from "+c.name.Short("")), holder: gameplay, results: true}
	case m.call == nil:
		return m.unknown(lost, "the call is not seen")
	}
	r := request{Function: row, key: append(slices.Clip(c.typeArgs), typekey.Unknown)[0], args: args}
	oldest, events := m.oldest, m.events
	result := effects[row.Effect](m, r)
	m.oldest = oldest
	if m.events > events {
		m.events = events + 1
	}
	return cmp.Or[value](result, zero{})
}

// effects carries out each effect. It is filled in by init, since the effects lead back to it.
var effects [runtimeapi.Effects]func(*machine, request) value

func init() {
	effects = [...]func(*machine, request) value{
		runtimeapi.Inspect: func(m *machine, _ request) value {
			m.Looks = append(m.Looks, m.now(0))
			u := m.unknown(lost, "vixvet does not work out what the runtime answers here")
			u.results = true
			return u
		},
		runtimeapi.Check:      func(m *machine, _ request) value { return m.refusal() },
		runtimeapi.Activation: func(m *machine, _ request) value { return m.activation() },

		runtimeapi.Register:      (*machine).register,
		runtimeapi.RegisterValue: (*machine).register,
		runtimeapi.Replace:       (*machine).register,
		runtimeapi.NewRegistry:   func(m *machine, r request) value { return m.newRegistry(r.get(runtimeapi.Provider)) },
		runtimeapi.Get:           (*machine).getService,
		runtimeapi.GetByType:     (*machine).getByType,
		runtimeapi.Must:          (*machine).must,

		runtimeapi.NewLoop:      (*machine).newLoop,
		runtimeapi.Option:       (*machine).option,
		runtimeapi.FixedStep:    (*machine).fixedStep,
		runtimeapi.DeclareOf:    (*machine).declare,
		runtimeapi.DeclareMake:  (*machine).declare,
		runtimeapi.ListDeclared: (*machine).listDeclared,
		runtimeapi.DeclaredType: (*machine).describeDeclaration,
		runtimeapi.DeclaredName: (*machine).describeDeclaration,
		runtimeapi.FuncSystem:   (*machine).funcSystem,
		runtimeapi.Create:       (*machine).create,
		runtimeapi.AddSystems:   (*machine).addByHand,
		runtimeapi.AddEach:      (*machine).addEach,
		runtimeapi.Load:         (*machine).addEach,
		runtimeapi.AddDeclared:  (*machine).addDeclared,
		runtimeapi.Close:        (*machine).close,
		runtimeapi.Simulate:     (*machine).runLoop,
		runtimeapi.Draw:         (*machine).runLoop,
		runtimeapi.DrawOn:       (*machine).runLoop,

		runtimeapi.NewConfig:           func(m *machine, _ request) value { return pointer{m.newCell(zero{})} },
		runtimeapi.Use:                 (*machine).use,
		runtimeapi.Build:               (*machine).build,
		runtimeapi.Min:                 (*machine).limit,
		runtimeapi.Max:                 (*machine).limit,
		runtimeapi.DependsOn:           (*machine).declareItems,
		runtimeapi.Attribute:           (*machine).declareItems,
		runtimeapi.Tag:                 (*machine).declareItems,
		runtimeapi.Definition:          (*machine).declareItems,
		runtimeapi.ModuleSystem:        (*machine).declareItems,
		runtimeapi.ModuleServices:      (*machine).declareItems,
		runtimeapi.AddComposedSystems:  (*machine).addComposedSystems,
		runtimeapi.AddComposedServices: (*machine).addComposedServices,
		runtimeapi.Names:               func(_ *machine, r request) value { return r.get(runtimeapi.Composition) },
		runtimeapi.BakeTags:            (*machine).bakeTags,
		runtimeapi.FindAttribute:       (*machine).lookUp,
		runtimeapi.FindTag:             (*machine).lookUp,
		runtimeapi.FindRange:           (*machine).lookUp,

		runtimeapi.Start:   (*machine).boot,
		runtimeapi.Play:    (*machine).boot,
		runtimeapi.Only:    (*machine).option,
		runtimeapi.Compose: (*machine).compose,
		runtimeapi.OnClose: (*machine).onClose,

		runtimeapi.LoadContent: (*machine).loadContent,
	}
}

// isFiltered reports whether v is something that a filter over wiring would look at.
func isFiltered(v value) bool {
	switch v := v.(type) {
	case *declaration, reflected:
		return true
	case *box:
		return v.made != nil && v.methods != nil && (slices.Contains(v.methods, "Configure") || slices.Equal(v.methods, []string{"Update"}))
	}
	return false
}

func (m *machine) eventPath() uint64 {
	if m.running != nil {
		return mix(m.path, m.running.task.id)
	}
	return m.path
}

// event returns the current call as an event about one of its arguments.
func (m *machine) event(arg int) Event {
	m.time++
	m.events++
	return m.now(arg)
}

// now is event for what only looks, and changes no wiring.
func (m *machine) now(arg int) Event {
	e := Event{Call: m.call, When: m.pc, Arg: arg, Path: m.eventPath(), time: m.time, ended: m.ended, start: cond.True}
	if m.running != nil {
		e.start = m.running.start
	}
	return e
}

// refusal returns an error of the runtime.
func (m *machine) refusal() *unknown { return m.unknown(refusal, "it is an error of the runtime") }

// risk notes that something goes wrong at the current call where when holds.
func (m *machine) risk(kind RiskKind, key typekey.Key, when cond.Cond) *Risk {
	r := &Risk{Event: m.now(0), Kind: kind, Key: key}
	r.Happens, r.Doubt = m.Holds(when, m.pc)
	m.Risks = append(m.Risks, r)
	return r
}

// misuse notes that the runtime panics or refuses where when holds.
func (m *machine) misuse(when cond.Cond, what string) {
	if m.and(m.pc, when) != cond.False {
		m.risk(Misuse, "", when).Text = what
	}
}

// knownNil returns where v is nil, or holds a nil, as far as source shows.
func (m *machine) knownNil(v value, t typekey.Key) cond.Cond {
	return m.where(v, func(v value) cond.Cond {
		switch v := v.(type) {
		case zero:
			return cond.Of(t == "" || m.code.Nilable(t))
		case *box:
			return m.knownNil(v.value, v.typ)
		case *list:
			return cond.Of(v.set == cond.False)
		}
		return cond.False
	})
}

// blind notes that wiring which is not followed may have done anything.
func (m *machine) blind(why cause) {
	doubt := m.lose(why)
	m.strayClaim(typekey.Unknown, doubt)
	m.strayUse = doubt
	m.strayCloses++
}

func (m *machine) strayClaim(key typekey.Key, doubt *Doubt) {
	if m.strayClaims == nil {
		m.strayClaims = map[typekey.Key]*Doubt{}
	}
	m.strayClaims[key] = cmp.Or(m.strayClaims[key], doubt)
}

// strayClose allows for a method of a value that is not known being a loop's Close.
func (m *machine) strayClose(method string) {
	if method == "Close" && !m.whole() {
		m.strayCloses++
	}
}

// settleRisks keeps a risk certain only if it is so each time that its point of
// the program is reached, and whatever was done to objects that are not known.
func (m *machine) settleRisks() {
	type point struct {
		path   uint64
		at     place.Place
		kind   RiskKind
		key    typekey.Key
		system typekey.Key
	}
	pointOf := func(r *Risk) point {
		p := point{r.Path, r.Place(), r.Kind, r.Key, ""}
		if r.For != nil {
			p.system = r.For.System.Type
		}
		return p
	}
	spared := map[point]bool{}
	for _, r := range m.Risks {
		if p := pointOf(r); r.Happens != Yes {
			spared[p] = true
			p.path = 0
			spared[p] = true
		}
	}
	// Where a call has become a task, the later times that it is reached have another path.
	isSpared := func(r *Risk) bool {
		p := pointOf(r)
		if slices.ContainsFunc(r.Stack(), func(c *Call) bool { return m.handed[c.Node] }) {
			p.path = 0
		}
		return spared[p]
	}
	for _, r := range m.Risks {
		if r.Happens != Yes {
			continue
		}
		if r.Kind == Absent {
			r.Doubt = cmp.Or(m.strayClaims[r.Key], m.strayClaims[typekey.Unknown], m.registeredBySibling(r))
		}
		if r.Kind == Taken {
			if a, _, doubt := m.Together(r.Claims[0].Event, r.Event); a != Yes {
				r.Doubt = doubt
			}
		} else {
			r.Doubt = cmp.Or(r.Doubt, m.Chosen(r.Event))
		}
		if r.Doubt == nil && isSpared(r) {
			r.Doubt = &Doubt{Place: r.Place(), Reason: "it depends on when this runs, or how often", Remedy: inSetUp}
		}
		if r.Doubt != nil {
			r.Happens = Maybe
		}
	}
	for _, c := range m.Compositions {
		c.Doubt = cmp.Or(c.Doubt, m.strayUse)
	}
	for _, l := range m.Lookups {
		l.Optional = l.found != nil && l.found.used && !l.Required
	}
}

// registeredBySibling returns a doubt if a service that one package's init lacks comes
// from the init of another, which Go may as well run first.
func (m *machine) registeredBySibling(r *Risk) *Doubt {
	for _, c := range m.Claims {
		if r.initializing == "" || c.Key != r.Key || c.Call == nil {
			continue
		}
		if root := c.Stack()[0].In; root.Kind != ir.Main && root.Name.Package() != r.initializing && !m.code.Imports(root.Name.Package(), r.initializing) {
			return &Doubt{Place: c.Place(), Reason: "it depends on the order in which packages are initialised"}
		}
	}
	return nil
}
