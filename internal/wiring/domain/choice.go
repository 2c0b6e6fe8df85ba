package domain

import (
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/cond"
	"github.com/vixvet/vixvet/internal/wiring/trace"
)

// A choice is one of several values, none of which is a choice.
type choice struct {
	Object
	of []Alternative
}

// An Alternative is one value of a choice. Its condition excludes those of the others, wherever the choice can be seen.
type Alternative struct {
	When  cond.Cond
	Value Value
}

// Alternatives returns the values that v may have.
func Alternatives(v Value) []Alternative {
	if c, ok := v.(*choice); ok {
		return c.of
	}
	return []Alternative{{cond.True, v}}
}

// MayBe reports whether some alternative of v is a T.
func MayBe[T Value](v Value) bool {
	return slices.ContainsFunc(Alternatives(v), func(a Alternative) bool { return Is[T](a.Value) })
}

// Split calls f for each value that v may have here, under the condition that it
// does, and returns the choice of f's results.
func (s *State) Split(v Value, f func(Value) Value) Value {
	c, ok := v.(*choice)
	if !ok {
		return f(v)
	}
	start, allGoOn := s.PC, true
	var results []Alternative
	var ends []cond.Cond
	for _, alt := range c.of {
		pc := s.And(start, alt.When)
		if pc == cond.False {
			continue
		}
		var result Value
		end := s.arm(pc, alt.When, func() { result = f(alt.Value) })
		allGoOn = allGoOn && end == pc
		if end != cond.False {
			results, ends = append(results, Alternative{alt.When, result}), append(ends, end)
		}
	}
	s.PC = start
	if !allGoOn {
		s.PC = s.Some(ends)
	}
	return s.Join(results, s.PC)
}

// Each is [State.Split] for a function without a result.
func (s *State) Each(v Value, f func(Value)) {
	s.Split(v, func(v Value) Value { f(v); return Nil })
}

// Where returns the condition that f holds of whichever value v has.
func (s *State) Where(v Value, f func(Value) cond.Cond) cond.Cond {
	c, ok := v.(*choice)
	if !ok {
		return f(v)
	}
	var holds []cond.Cond
	for _, alt := range c.of {
		if s.May(alt.When) {
			holds = append(holds, s.And(alt.When, f(alt.Value)))
		}
	}
	return s.Some(holds)
}

// Some returns the disjunction of conditions. It goes by halves, which keeps the
// cost for a switch near linear in whatever order its cases end.
func (s *State) Some(all []cond.Cond) cond.Cond {
	switch len(all) {
	case 0:
		return cond.False
	case 1:
		return all[0]
	}
	return s.Or(s.Some(all[:len(all)/2]), s.Some(all[len(all)/2:]))
}

// Either returns a where c holds, and b elsewhere.
func (s *State) Either(c cond.Cond, a, b Value) Value {
	return s.Join([]Alternative{{c, a}, {c.Not(), b}}, s.PC)
}

// Join returns the simplest value that is the given choice wherever known holds.
// It is the one place where the values of several paths meet. known is as a rule the path condition.
// A choice with more values than the limits in state.go allow becomes unknown.
func (s *State) Join(given []Alternative, known cond.Cond) Value {
	if len(given) == 1 && !Is[*choice](given[0].Value) {
		return given[0].Value
	}
	var all []Alternative
	index := map[Value]int{}
	for _, outer := range given {
		for _, inner := range Alternatives(outer.Value) {
			s.Steps++
			when := s.And(outer.When, inner.When)
			if i, ok := index[inner.Value]; ok {
				all[i].When = s.Or(all[i].When, when)
			} else if s.And(known, when) != cond.False {
				index[inner.Value], all = len(all), append(all, Alternative{when, inner.Value})
			}
		}
	}
	switch len(all) {
	case 0:
		return Nil // control cannot be here
	case 1:
		return all[0].Value
	}
	var zeros, bools, lists, numbers, texts int
	for i, alt := range all {
		all[i].When = s.Given(alt.When, known)
		switch v := alt.Value.(type) {
		case Zero:
			zeros++
		case Bool:
			bools++
		case *List:
			lists++
		case Int, Float, *Unknown:
			numbers++
		case Text:
			texts++
		case *Tuple:
			return s.joinTuples(all, len(v.Of), known)
		}
	}
	switch joined := (&choice{of: all}); {
	case bools+zeros == len(all):
		return Bool(s.Test(joined))
	case lists > maxLists && lists+zeros == len(all):
		return s.merged(all, known)
	case numbers > maxNumbers:
		return s.Forget(joined, s.pastLimit("it has", maxNumbers, "possible values here"))
	case texts > maxTexts:
		return s.Forget(joined, s.pastLimit("it has", maxTexts, "possible values here"))
	case len(all) > MaxChoices:
		return s.Forget(joined, s.pastLimit("it has", MaxChoices, "possible values here"))
	default:
		return joined
	}
}

// pastLimit returns the cause of giving up on a value, which names the limit.
func (s *State) pastLimit(subject string, limit int, things string) trace.Cause {
	return s.Because(trace.Lost, fmt.Sprint(subject, " more than ", limit, " ", things))
}

// joinTuples joins each result by itself, so that no choice has a tuple in it.
func (s *State) joinTuples(all []Alternative, n int, known cond.Cond) Value {
	t := new(Tuple)
	for i := range n {
		t.Of = append(t.Of, s.Join(Map(all, func(alt Alternative) Alternative { return Alternative{alt.When, s.Pick(alt.Value, i)} }), known))
	}
	return t
}

// AnyOf returns a value that may be any of values.
func (s *State) AnyOf(values []Value, why trace.Cause) Value {
	var all []Alternative
	for i, when := range s.divide(cond.True, len(values), why) {
		all = append(all, Alternative{when, values[i]})
	}
	return s.Join(all, cond.True)
}

// divide returns n conditions that exclude each other and together are whole. It makes one decision for each halving.
func (s *State) divide(whole cond.Cond, n int, why trace.Cause) []cond.Cond {
	parts := []cond.Cond{whole}
	for len(parts) < n {
		bit := s.Decide(why)
		for i := range min(len(parts), n-len(parts)) {
			parts = append(parts, s.And(parts[i], bit.Not()))
			parts[i] = s.And(parts[i], bit)
		}
	}
	return parts[:n]
}

// A several stands, in a cell, for a value that may be another at each look.
type several struct {
	Object
	values []Value
	cause  trace.Cause
}

func (s *several) Contents() []Value { return s.values }

// A Lazy stands, in a cell, for a value that is costly to work out and seldom read.
type Lazy struct {
	Object
	Get func() Value // returns the same at each call
}

func force(v Value) Value {
	if lazy, ok := v.(*Lazy); ok {
		return lazy.Get()
	}
	return v
}
