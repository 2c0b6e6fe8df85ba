package interp

import (
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
	"github.com/vixvet/vixvet/internal/source/typekey"
)

// A role is the state of one of the runtime's objects, kept in the cell that holds it.
type role interface{ escape(*machine) }

// cast returns the role of c, which start makes on first use. It is told whether
// c is a zero value that nobody else has seen.
func cast[R role](m *machine, c *cell, start func(fresh bool) R) R {
	if r, ok := c.role.(R); ok {
		return r
	}
	v := m.load(c)
	held, isRecord := v.(*record)
	r := start(!c.escaped && (v == zero{} || isRecord && held.base == nil))
	c.role = r
	if v == (zero{}) {
		// So that a copy of it does not pass for a zero value.
		c.replace(v, &record{fields: map[string]*cell{}, home: c})
	}
	return r
}

// object returns a pointer to a new object with the given role.
func (m *machine) object(r role) pointer {
	c := m.newCell(new(unknown))
	c.role = r
	return pointer{c}
}

// runtime does what a function of the runtime does. The receiver is args[0].
func (m *machine) runtime(name symbol.Name, typeArgs []typekey.Key, args []value) value {
	key := typekey.Unknown
	if len(typeArgs) > 0 {
		key = typeArgs[0]
	}
	// A function value that is called later gets no arguments.
	for len(args) < 4 {
		args = append(args, new(unknown))
	}
	var result value
	switch name.Package() {
	case runtimeapi.Service:
		result = m.serviceCall(name, key, args)
	case runtimeapi.Frame:
		result = m.frameCall(name, key, args)
	case runtimeapi.Gameplay:
		result = m.gameplayCall(name, args)
	case runtimeapi.Host:
		result = m.hostCall(name, args)
	}
	if result == nil {
		return m.inspect(args...)
	}
	return result
}

// recovering runs code whose panics the runtime catches.
func (m *machine) recovering(run func()) {
	start := m.guard
	run()
	m.guard = start
}
