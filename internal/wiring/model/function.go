package model

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/vixvet/vixvet/internal/wiring/domain"
	"github.com/vixvet/vixvet/internal/wiring/solve"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// declareFunc does what frame.OfFunc does.
func (m *tracer) declareFunc(v value) value {
	listed := m.Call
	if b, ok := v.(*domain.Box); ok {
		listed = cmp.Or(b.Made, listed) // the row of a table, or the argument of a helper
	}
	return m.Split(domain.Unbox(v), func(v value) value {
		d := &declaration{system: trace.System{Of: true, OfFunc: true}, listed: listed}
		switch f := v.(type) {
		case *domain.Unknown:
			d.system.Doubt = m.DoubtOf(f)
		case *domain.Closure:
			d.listed = cmp.Or(f.Made, listed)
			if f.Name.Package() != "" && f.Name.Receiver() == "" {
				d.system.Type = m.code.FuncKey(f.Name)
			}
		default:
			return domain.Nil
		}
		return d
	})
}

// bind fetches the services of a marked function, and returns what a frame calls if that does any wiring.
func (m *tracer) bind(s *trace.Step, provider value) value {
	if s.System.Doubt != nil {
		return domain.Nil
	}
	marked, services := m.servicesOf(s, provider)
	s.Sure = true
	if marked == nil {
		return domain.Nil
	}
	fn := m.Function(marked.Name, nil)
	if !solve.IsFollowed(fn) {
		return domain.Nil
	}
	// The services are bound first, so the rest are the Ticks and then the screen.
	call := fn.With(services...)
	call.Builtin = func(args []value) value {
		ordered, given := slices.Clone(args[:len(services)]), args[len(services):]
		for i, at := range marked.Ticks {
			ordered = slices.Insert(ordered, at, given[i])
		}
		return m.Invoke(fn, append(ordered, given[len(marked.Ticks):]...)...)
	}
	return call
}

// bodyOf returns the code of a function value.
func bodyOf(v value) trace.Body {
	c, _ := v.(*domain.Closure)
	if c == nil || c.Name == "" && c.Code == nil {
		return trace.Body{Given: fmt.Sprintf("%p", v)}
	}
	body := trace.Body{Name: c.Name, Given: fmt.Sprint(c.Types)}
	if c.Name == "" {
		body.Name, body.Pos = c.Func.Name, c.Code.Pos
	}
	note := func(v value) {
		key, _ := domain.Key(v)
		body.Given += strconv.Quote(key)
	}
	domain.Parts(c, note, func(captured *cell) { note(captured.Last().Value) })
	return body
}
