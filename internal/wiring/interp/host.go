package interp

import (
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/symbol"
)

// An app is a host.App.
type app struct {
	loop, services *cell
	booting        bool
	composed       []Step // waiting for boot
}

// An option is a host.Option.
type option struct{ filters bool }

func (*app) escape(*machine)   {}
func (option) escape(*machine) {}

func (m *machine) newApp(l *Loop) *app {
	a := &app{loop: m.newCell(m.newLoop(l))}
	fallbacks := newRegistry(nil, true)
	fallbacks.services[runtimeapi.LoopKey] = a.loop
	a.services = m.newCell(m.object(newRegistry(fallbacks, !l.Given)))
	return a
}

// app returns the App in c. Unless it is seen to be a literal, a host made it.
func (m *machine) app(c *cell) *app {
	if r, ok := m.load(c).(*record); c.role == nil && ok && r.base == nil {
		return &app{loop: m.field(c, "Loop"), services: m.field(c, "Services")}
	}
	return cast(m, c, func(fresh bool) *app {
		return m.newApp(&Loop{Host: !fresh, Given: true, Argument: c.argument, Filtered: m.code.Filters(m.trace.Entry)})
	})
}

func (a *app) field(name string) *cell {
	switch name {
	case "Loop":
		return a.loop
	case "Services":
		return a.services
	}
	return nil
}

func (m *machine) hostCall(name symbol.Name, args []value) value {
	switch name {
	case runtimeapi.Start:
		return m.boot(args[1], func(app value) { m.invoke(m.method(args[0], "OnInitialise"), app) })
	case runtimeapi.Play:
		return m.boot(args[1], func(app value) {
			m.each(args[0], func(_ int, c value) {
				m.recovering(func() { m.invoke(m.method(c, "Contribute"), app) })
			})
		})
	case runtimeapi.Only:
		m.escape(args[0])
		return option{filters: true}
	case runtimeapi.Logger, runtimeapi.LoopOptions:
		return option{}
	case runtimeapi.Compose:
		a := m.app(m.deref(args[0]))
		m.claim(m.registry(m.load(a.services)), runtimeapi.LayoutKey, new(unknown), false)
		if steps := m.composed(args[1]); a.booting {
			a.composed = append(a.composed, steps...)
		} else {
			m.addComposed(m.loop(m.load(a.loop)), steps, m.registry(m.load(a.services)))
		}
	case runtimeapi.Run:
		m.effects++
		m.newEpoch()
	case runtimeapi.AppClose:
		m.closeLoop(m.load(m.app(m.deref(args[0])).loop))
	}
	return nil
}

func (m *machine) boot(options value, setUp func(app value)) value {
	first := &Loop{Made: m.call, When: m.guard}
	a := m.newApp(first)
	result := m.object(a)
	a.booting = true
	m.recovering(func() { setUp(result) })
	a.booting = false

	l := m.loop(m.load(a.loop)) // set-up may have put in another
	l.Host = true
	for _, it := range m.asList(options).items {
		for _, v := range alternatives(m.load(it.cell)) {
			o, known := v.(option)
			l.Filtered = l.Filtered || o.filters || !known && m.code.Filters(m.trace.Entry)
		}
	}
	services := m.registry(m.load(a.services))
	m.addComposed(l, a.composed, services)
	m.step(l, Step{Kind: Boot, Provider: services}, 0)
	return results(result, new(unknown))
}
