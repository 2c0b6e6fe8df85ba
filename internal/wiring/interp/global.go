package interp

import (
	"go/token"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/source/symbol"
)

// initialize runs what comes before main. The order of packages that do not
// import each other is not known, so neither is what several of them assign,
// nor the order of what they append.
func (m *machine) initialize() {
	assigners := map[*cell]int{}
	for _, names := range m.code.Initializers() {
		m.looping++
		for _, name := range names {
			m.recovering(func() {
				if strings.HasPrefix(name.Member(), "init#") {
					m.invoke(m.function(name, nil))
				} else {
					m.global(name)
				}
			})
		}
		seen := map[*cell]bool{}
		for _, c := range m.touched {
			if !seen[c] && c.owner != "" && c.role == nil {
				seen[c] = true
				assigners[c]++
			}
		}
		m.looping, m.touched = 0, nil
	}
	for c, n := range assigners {
		if l, isList := m.load(c).(*list); n > 1 && isList {
			for i := range l.items {
				l.items[i].unordered = true
			}
		} else if n > 1 {
			m.forget(c)
		}
	}
}

// global returns a package-level variable, which is initialized on first use.
func (m *machine) global(name symbol.Name) *cell {
	c := m.globals[name]
	if c != nil {
		return c
	}
	c = m.foreignCell()
	m.globals[name] = c
	initializer := m.code.Func(name)
	if initializer == nil || initializer.Opaque || initializer == m.trace.Entry || m.guard == nil {
		return c
	}
	guard, later, effects := m.guard, m.later, m.effects
	m.guard, m.later = m.root, false
	v := m.enter(&closure{name: name, fn: initializer, code: initializer.Code}, nil)
	m.guard = m.root
	if s, ok := v.(scalar); ok {
		s.soft = true
		v = s
	}
	trusted := m.trusts(name, m.trace.Entry)
	if !trusted {
		m.escape(v)
	} else if token.IsExported(name.Member()) && !m.trace.Entry.InMain {
		v = m.loosened(v)
	}
	m.guard, m.later, m.effects = guard, later, effects
	if c.owner = name; !trusted {
		return c
	}

	m.trace.reads[name] = true
	c.escaped = false
	c.writes[0].value = m.copyInto(c, v)
	m.own(c.writes[0].value, name)
	return c
}

// loosened allows for what a package that imports this one may do to an
// exported variable: add to a list or a config, and change anything else.
func (m *machine) loosened(v value) value {
	switch v := v.(type) {
	case *list:
		if v.header == nil && !v.array {
			return &list{items: append(slices.Clone(v.items), m.others()), shared: true}
		}
	case pointer:
		m.release(v.to)
		return v
	}
	return m.escape(v)
}

// own marks all that v leads to as part of a package-level variable. It is then
// older than any loop, too.
func (m *machine) own(v value, owner symbol.Name) {
	visit := func(c *cell) {
		if c == nil || c.owner != "" {
			return
		}
		c.owner, c.id = owner, 0
		for _, w := range c.writes {
			m.own(w.value, owner)
		}
		if config, ok := c.role.(*config); ok {
			for _, use := range config.uses {
				m.own(use.module, owner)
			}
		}
	}
	switch v := v.(type) {
	case pointer:
		visit(v.to)
	case *record:
		for _, name := range v.names {
			visit(v.fields[name])
		}
	case *list:
		visit(v.header)
		for _, it := range v.items {
			visit(it.cell)
		}
	case *box:
		m.own(v.value, owner)
	case *closure:
		for _, c := range v.captured {
			visit(c)
		}
		m.own(v.recv, owner)
	case *choice:
		for _, v := range v.of {
			m.own(v, owner)
		}
	case *tuple:
		m.own(&choice{v.of}, owner)
	}
}
