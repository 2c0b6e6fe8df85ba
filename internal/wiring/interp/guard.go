package interp

// A Guard is the condition under which some code runs. Guards form a tree: each
// is its parent and one more decision that the source leaves open.
type Guard struct {
	parent   *Guard
	depth    int
	excludes []*Guard // where control cannot have been, if it is here
	stamp    int

	sure     bool        // the only other way was an error exit, so this is no decision at all
	handler  bool        // something has failed
	failedIn *activation // this is an error exit from that call
	pastExit *activation // that call might have left by an error exit
}

func (m *machine) child(g *Guard, excludes ...*Guard) *Guard {
	if g.depth >= maxDepth {
		panic(cutShort{})
	}
	return &Guard{parent: g, depth: g.depth + 1, excludes: excludes}
}

// Settled returns g in a form in which equal conditions are equal guards.
func (g *Guard) Settled() *Guard {
	for g.sure {
		g = g.parent
	}
	return g
}

// Implies reports whether code under h runs whenever code under g does, error exits aside.
func (g *Guard) Implies(h *Guard) bool {
	h = h.Settled()
	for g.depth > h.depth {
		g = g.parent
	}
	return g == h
}

// Entails is like Implies, but false if g handles an error that may have come
// from an error exit before h.
func (g *Guard) Entails(h *Guard) bool {
	h = h.Settled()
	for g.depth > h.depth && !g.handler {
		g = g.parent
	}
	return g == h
}

// excluded reports whether control cannot have been under g, given where it is now.
func (m *machine) excluded(g *Guard) bool {
	m.stamp++
	m.spend((g.depth + m.guard.depth) / 16)
	for ; g != nil; g = g.parent {
		if g.failedIn != nil && !g.failedIn.over {
			return true
		}
		g.stamp = m.stamp
	}
	for now := m.guard; now != nil; now = now.parent {
		for _, other := range now.excludes {
			if other.stamp == m.stamp {
				return true
			}
		}
	}
	return false
}

// A jump is a path that has left by break, continue, goto or return, and has yet to land.
type jump struct {
	label int
	from  *Guard
	epoch int
}

// The labels of the jumps that end with their function.
const (
	returnLabel = -1
	gotoLabel   = -2
)

// join continues after a statement that began under start, when there were
// mark jumps, and whose paths reach its end under ends.
func (m *machine) join(start *Guard, mark int, ends ...*Guard) {
	var live []*Guard
	for _, end := range ends {
		if end != nil {
			live = append(live, end)
		}
	}
	switch {
	case len(live) == 0:
		m.guard = nil
	case len(m.jumps) == mark:
		m.guard = start
	case len(live) == 1:
		m.guard = live[0]
	default:
		m.guard = m.child(start)
		for _, j := range m.jumps[mark:] {
			if !start.Implies(j.from) {
				m.guard.excludes = append(m.guard.excludes, j.from)
			}
		}
	}
}

// branch runs both arms of a decision that is not known. Arm number handler,
// counting from 1, handles an error. It reports whether an arm is an error exit.
func (m *machine) branch(handler int, then, otherwise func()) bool {
	start, mark := m.guard, len(m.jumps)
	first := m.child(start)
	arms := [2]*Guard{first, m.child(start, first)}
	var ends [2]*Guard
	var failed [2]bool
	epoch, latest := m.epoch, m.epoch
	for i, run := range [2]func(){then, otherwise} {
		before := len(m.jumps)
		m.epoch = epoch
		arms[i].handler = handler == i+1
		m.guard = arms[i]
		run()
		ends[i] = m.guard
		if failed[i] = m.guard == nil && len(m.jumps) == before; failed[i] {
			arms[i].handler, arms[i].failedIn = true, m.frame
		} else if m.guard != nil {
			latest = max(latest, m.epoch)
		}
	}
	m.epoch = latest
	for i, arm := range arms {
		// A handler whose sibling ends the program is no more certain for that.
		arm.sure = failed[1-i] && !failed[i] && !arm.handler
	}
	m.join(start, mark, ends[0], ends[1])
	return failed[0] || failed[1]
}

// passExits gives the code after a function's error exits a guard of its own.
// That is no decision as long as the error ends the caller too; see [ignore].
func (m *machine) passExits() {
	if m.guard == nil || !m.frame.mayFail {
		return
	}
	for g := m.guard; g != nil && g != m.frame.start; g = g.parent {
		if m.spend(1); g.pastExit == m.frame {
			return
		}
	}
	m.guard = m.child(m.guard)
	m.guard.sure, m.guard.pastExit = true, m.frame
	m.frame.exits = append(m.frame.exits, m.guard)
}

// ignore notes that the caller carries on whether or not v is an error, so that
// the exits behind it are decisions like any other:
//
//	if taken { return ErrTaken }
//	service.Add(r, s)
func ignore(v value) {
	for _, g := range exitsOf(v) {
		g.sure = false
	}
}

func exitsOf(v value) []*Guard {
	var exits []*Guard
	for _, v := range spread(v) {
		for _, v := range alternatives(v) {
			if u, ok := v.(*unknown); ok {
				exits = append(exits, u.exits...)
			}
		}
	}
	return exits
}

// perhaps runs code that may or may not run.
func (m *machine) perhaps(run func()) {
	start, mark := m.guard, len(m.jumps)
	arm := m.child(start)
	m.guard = arm
	run()
	m.join(start, mark, m.guard, m.child(start, arm))
}
