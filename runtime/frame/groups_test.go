package frame_test

import (
	"testing"

	"github.com/vixvet/vixvet/runtime/frame"
)

type (
	Intent   struct{}
	Cautious struct{ *Intent }
	Resolver interface{ resolves() }
	// Legacy is no group, since it has an Update.
	Legacy struct{}

	think struct {
		idle
		Intent
	}
	sense struct {
		idle
		Cautious
	}
	holder struct {
		idle
		Field Intent
	}
	hit struct {
		idle
		_ frame.After[Intent]
	}
	score struct {
		idle
		_ frame.After[Resolver]
	}
	first struct {
		idle
		Intent
		_ frame.Before[*Intent]
	}
	rival struct{ first }
	late  struct {
		idle
		Intent
		_ frame.InLateUpdate
	}
	old     struct{ Legacy }
	heir    struct{ think }
	waiting struct {
		idle
		_ frame.After[Legacy]
		_ frame.After[think]
	}
)

func (*hit) resolves()              {}
func (Legacy) Update()              {}
func (old) Update(frame.Tick) error { return nil }

func TestGroups(t *testing.T) {
	for want, systems := range map[string][]frame.System{
		"think *sense hit score holder": {score{}, hit{}, think{}, &sense{}, holder{}},
		"first first think":             {think{}, first{}, first{}},
		"waiting old heir":              {waiting{}, old{}, heir{}},
	} {
		loop := frame.NewLoop()
		loop.Add(systems...)
		if got := types(loop.Systems()); got != want || loop.Err() != nil {
			t.Errorf("got %s (%v), want %s", got, loop.Err(), want)
		}
	}
	for want, systems := range map[string][]frame.System{
		"frame_test.first -> frame_test.rival -> frame_test.first":              {first{}, rival{}, think{}},
		"frame_test.hit runs in Update, so it cannot run after frame_test.late": {hit{}, think{}, late{}},
	} {
		loop := frame.NewLoop()
		loop.Add(systems...)
		wantError(t, loop.Err(), want)
	}
}

func TestAGroupGainsMembersLater(t *testing.T) {
	loop := frame.NewLoop()
	loop.Add(hit{})
	must(t, loop.Frame(0))
	loop.Add(think{})
	if got := types(loop.Systems()); got != "think hit" {
		t.Errorf("got %s", got)
	}
}
