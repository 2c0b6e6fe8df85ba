package interp

import (
	"cmp"
	"slices"

	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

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
