package cond

import (
	"math/rand/v2"
	"testing"
)

// TestAgainstTruthTables builds random formulas over six variables, each also as a table of 64 bits.
func TestAgainstTruthTables(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		var s Space
		tables := map[Cond]uint64{False: 0, True: ^uint64(0)}
		byTable := map[uint64]Cond{0: False, ^uint64(0): True}
		all := []Cond{False, True}
		add := func(c Cond, table uint64) {
			if old, ok := byTable[table]; ok && old != c {
				t.Fatalf("seed %d: one function is both %d and %d", seed, old, c)
			}
			if old, ok := tables[c]; ok && old != table {
				t.Fatalf("seed %d: %d is two functions", seed, c)
			}
			tables[c], byTable[table], all = table, c, append(all, c)
		}
		for i := range 6 {
			var table uint64
			for row := range 64 {
				table |= uint64(row>>i&1) << row
			}
			_, c := s.New(Var(random.IntN(i + 1)))
			add(c, table)
			for range 40 {
				a, b := all[random.IntN(len(all))], all[random.IntN(len(all))]
				add(s.And(a, b), tables[a]&tables[b])
				add(s.Or(a, b.Not()), tables[a]|^tables[b])
				if s.Implies(a, b) != (tables[a]&^tables[b] == 0) {
					t.Fatalf("seed %d: Implies(%d, %d) is wrong", seed, a, b)
				}
				if s.And(s.Given(a, b), b) != s.And(a, b) {
					t.Fatalf("seed %d: Given(%d, %d) differs where the latter holds", seed, a, b)
				}
			}
		}
	}
}

// TestBadOrder pairs variables that lie far apart, which takes 2^40 nodes.
func TestBadOrder(t *testing.T) {
	var s Space
	var vars [80]Cond
	for i := range vars {
		_, vars[i] = s.New(0)
	}
	all := True
	for i := range 40 {
		next := s.And(all, s.Or(vars[i], vars[40+i]))
		if !s.Implies(next, all) || next == False {
			t.Fatalf("step %d loses what was known", i)
		}
		all = next
	}
	if len(s.nodes) > 50*maxWork {
		t.Errorf("%d nodes", len(s.nodes))
	}
}
