package games

import (
	"reflect"
	"testing"
)

func TestSeedDecidesTheGame(t *testing.T) {
	if !reflect.DeepEqual(New(7), New(7)) {
		t.Error("one seed gives two games")
	}
}

func TestOneRoundHasEveryKindOfMistake(t *testing.T) {
	planted := map[string]bool{}
	for seed := range uint64(Round) {
		for _, m := range New(1 + seed).Mistakes {
			planted[m.Kind] = true
		}
	}
	for _, p := range plants {
		if !planted[p.Kind] {
			t.Errorf("no game has the mistake %q", p.Kind)
		}
	}
}
