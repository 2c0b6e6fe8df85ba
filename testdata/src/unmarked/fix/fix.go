package fix

import (
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

// Patrol keeps its comment.
type Patrol struct{ kit.Idle }

func NewPatrol() *Patrol { return &Patrol{} }

type (
	Alarm struct{ kit.Idle }
	Other struct{}
)

func NewAlarm() *Alarm { return &Alarm{} }

func Level(l *frame.Loop, p service.Provider) error {
	return l.Load(p,
		frame.Of[Patrol](), // want `VXS0913: .*Patrol`
		frame.Of[Alarm](),  // want `VXS0913: .*Alarm`
	).Err()
}
