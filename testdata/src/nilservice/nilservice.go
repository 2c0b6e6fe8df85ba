package nilservice

import (
	"encoding/json"

	"github.com/vixvet/vixvet/runtime/service"
)

type Rumble interface{ Shake() }

type Pad struct{}

func (*Pad) Shake() {}

type OnScore func(int)

type Settings struct{ pad *Pad }

func noPad() *Pad { return nil }

func Literal(r *service.Registry) { service.Add[Rumble](r, nil) } // want `VXS0914`

func Pointer(r *service.Registry) {
	var pad *Pad
	service.Add(r, pad) // want `VXS0914: .*Pad`
}

func InInterface(r *service.Registry) { service.Add[Rumble](r, noPad()) } // want `VXS0914: .*Rumble`

func Callback(r *service.Registry) {
	var f OnScore
	service.Add(r, f) // want `VXS0914: .*OnScore`
}

func Map(r *service.Registry) {
	var scores map[string]int
	service.Add(r, scores) // want `VXS0914`
}

func Field(r *service.Registry) {
	s := Settings{}
	service.Add(r, s.pad) // want `VXS0914`
}

func BehindAFlag(r *service.Registry, on bool) {
	if on {
		service.Add(r, noPad()) // want `VXS0914`
	}
}

// The rest are not nil, or not certainly.

func Value(r *service.Registry) { service.AddValue[*Pad](r, nil) }

func ZeroValues(r *service.Registry) {
	var s Settings
	service.Add(r, s)
	service.Add(r, 0)
	service.Add(r, struct{}{})
	service.Add(r, map[string]int{})
	service.Add(r, new(Pad))
}

func Given(r *service.Registry, pad *Pad) { service.Add(r, pad) }

func Sometimes(r *service.Registry, plugged bool) {
	var pad *Pad
	if plugged {
		pad = &Pad{}
	}
	service.Add(r, pad)
}

func Guarded(r *service.Registry) {
	if pad := noPad(); pad != nil {
		service.Add(r, pad)
	}
}

func Decoded(r *service.Registry, data []byte) {
	var pad *Pad
	if json.Unmarshal(data, &pad) == nil {
		service.Add(r, pad)
	}
}
