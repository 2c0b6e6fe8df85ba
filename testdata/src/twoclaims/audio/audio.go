package audio

import "github.com/vixvet/vixvet/runtime/service"

type Mixer struct{}

type Player interface{ Play() }

func (*Mixer) Play() {}

func Register(r *service.Registry) { service.Add(r, &Mixer{}) }

func Ensure(r *service.Registry) {
	if _, ok := service.Get[*Mixer](r); !ok {
		Register(r)
	}
}
