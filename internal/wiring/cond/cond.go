// Package cond represents conditions as binary decision diagrams, so that equal
// conditions are equal numbers and implication is cheap to test.
//
// Unlike the usual libraries it lets a new variable go anywhere in the order.
// A variable that is put next to the decision that led to it keeps the diagrams
// of ordinary code linear.
package cond

import "slices"

// A Cond is a boolean function of a [Space]'s variables. Its lowest bit negates it.
type Cond uint32

// The constants.
const (
	False Cond = 0
	True  Cond = 1
)

// Of returns the constant with the given value.
func Of(b bool) Cond {
	if b {
		return True
	}
	return False
}

// Not returns the negation of c.
func (c Cond) Not() Cond { return c ^ 1 }

// A Var is a variable. They are numbered from 1, in order of making.
type Var uint32

// A node is "if v then high else low". The low edge is never negated.
type node struct {
	v         Var
	high, low Cond
}

// A Space holds variables and the conditions on them. The zero value is empty and ready.
//
// An operation that would take too long returns a condition on a new variable
// instead. That variable stands for what was left out, so an implication that
// holds of the result still holds in truth.
type Space struct {
	nodes  []node
	unique map[node]Cond
	order  []Var // from the bottom up
	rank   []int // of each variable in order

	ands, restricts map[[2]Cond]Cond
	allowed         int // steps for the operation under way
	work            int // what is left of them
	vague           map[Var]bool
}

// maxWork bounds the steps of one operation, beyond one for each variable. The
// bound shrinks as more operations reach it, since their conditions are tangled anyway.
const maxWork = 20_000

// New returns a new variable, and the condition that it is true. It goes directly
// above the given one in the order, or on top if that is 0.
func (s *Space) New(above Var) (Var, Cond) {
	if s.nodes == nil {
		s.nodes, s.order, s.rank = []node{{}}, []Var{0}, []int{0}
		s.unique, s.ands, s.restricts, s.vague = map[node]Cond{}, map[[2]Cond]Cond{}, map[[2]Cond]Cond{}, map[Var]bool{}
	}
	v, at := Var(len(s.rank)), len(s.order)
	if above != 0 {
		at = s.rank[above] + 1
	}
	s.order, s.rank = slices.Insert(s.order, at, v), append(s.rank, at)
	for i := at + 1; i < len(s.order); i++ {
		s.rank[s.order[i]] = i
	}
	return v, s.make(v, True, False)
}

// Size returns how much the space has had to remember.
func (s *Space) Size() int { return len(s.ands) + len(s.restricts) }

// Top returns the highest variable that c depends on, or 0 for a constant.
func (s *Space) Top(c Cond) Var {
	if c <= True {
		return 0
	}
	return s.nodes[c>>1].v
}

// Higher returns whichever of two variables is higher in the order.
func (s *Space) Higher(a, b Var) Var {
	if a == 0 || b != 0 && s.rank[b] > s.rank[a] {
		return b
	}
	return a
}

// Vague reports whether v stands for the part of an operation that took too long.
func (s *Space) Vague(v Var) bool { return s.vague[v] }

func (s *Space) make(v Var, high, low Cond) Cond {
	if high == low {
		return high
	}
	negated := low & 1
	n := node{v, high ^ negated, low ^ negated}
	c, ok := s.unique[n]
	if !ok {
		c = Cond(len(s.nodes) << 1)
		s.nodes, s.unique[n] = append(s.nodes, n), c
	}
	return c ^ negated
}

// split returns c for v true and for v false. No variable of c is above v.
func (s *Space) split(c Cond, v Var) (high, low Cond) {
	if n := s.nodes[c>>1]; n.v == v {
		return n.high ^ c&1, n.low ^ c&1
	}
	return c, c
}

// Cost returns the steps that the last operation took.
func (s *Space) Cost() int { return s.allowed - s.work }

func (s *Space) begin() {
	s.allowed = maxWork>>min(len(s.vague)/4, 5) + len(s.order)
	s.work = s.allowed
}
func (s *Space) exhausted() bool { return s.work < 0 }

// And returns the conjunction of a and b. If that takes too long, it still implies a.
func (s *Space) And(a, b Cond) Cond {
	s.begin()
	if c := s.and(a, b); !s.exhausted() {
		return c
	}
	v, rest := s.New(0)
	s.vague[v] = true
	s.work, s.allowed = s.allowed, 2*s.allowed
	c := s.and(a, rest)
	s.ands[[2]Cond{min(a, b), max(a, b)}] = c
	return c
}

func (s *Space) and(a, b Cond) Cond {
	a, b = min(a, b), max(a, b)
	switch {
	case a == False || a == b.Not():
		return False
	case a == True || a == b:
		return b
	}
	key := [2]Cond{a, b}
	if c, ok := s.ands[key]; ok {
		return c
	}
	if s.work--; s.exhausted() {
		return False
	}
	v := s.Higher(s.Top(a), s.Top(b))
	a1, a0 := s.split(a, v)
	b1, b0 := s.split(b, v)
	c := s.make(v, s.and(a1, b1), s.and(a0, b0))
	if !s.exhausted() {
		s.ands[key] = c
	}
	return c
}

// Or returns the disjunction of a and b.
func (s *Space) Or(a, b Cond) Cond { return s.And(a.Not(), b.Not()).Not() }

// Implies reports whether b is known to hold whenever a does.
func (s *Space) Implies(a, b Cond) bool { return s.And(a, b.Not()) == False }

// Given returns a condition that equals c wherever known holds, and is usually
// simpler. It depends on no variable that c does not.
func (s *Space) Given(c, known Cond) Cond {
	s.begin()
	if simpler := s.restrict(c, known); !s.exhausted() {
		return simpler
	}
	return c
}

// restrict is Coudert and Madre's operator of that name.
func (s *Space) restrict(c, known Cond) Cond {
	switch {
	case c <= True || known <= True:
		return c
	case c == known:
		return True
	case c == known.Not():
		return False
	}
	key := [2]Cond{c, known}
	if r, ok := s.restricts[key]; ok {
		return r
	}
	if s.work--; s.exhausted() {
		return False
	}
	v := s.Higher(s.Top(c), s.Top(known))
	c1, c0 := s.split(c, v)
	k1, k0 := s.split(known, v)
	var r Cond
	switch {
	case k0 == False:
		r = s.restrict(c1, k1)
	case k1 == False:
		r = s.restrict(c0, k0)
	case c1 == c0:
		r = s.restrict(c, s.and(k1.Not(), k0.Not()).Not())
	default:
		r = s.make(v, s.restrict(c1, k1), s.restrict(c0, k0))
	}
	if !s.exhausted() {
		s.restricts[key] = r
	}
	return r
}

// Support returns the variables that c depends on, in order of making.
func (s *Space) Support(c Cond) []Var {
	if c <= True {
		return nil
	}
	var vars []Var
	seen := map[Cond]bool{0: true}
	for todo := []Cond{c}; len(todo) > 0; {
		i := todo[len(todo)-1] >> 1
		todo = todo[:len(todo)-1]
		if !seen[i] {
			seen[i] = true
			n := s.nodes[i]
			vars, todo = append(vars, n.v), append(todo, n.high, n.low)
		}
	}
	slices.Sort(vars)
	return slices.Compact(vars)
}
