package twoclaims

import (
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/twoclaims/audio"
)

func secondBehindAFlag(r *service.Registry, loud bool) {
	audio.Register(r)
	if loud {
		audio.Register(r) // want `VXS0907`
	}
}

func firstBehindAFlag(r *service.Registry, loud bool) {
	if loud {
		audio.Register(r)
	}
	audio.Register(r) // want `VXS0907`
}

func secondAfterAReturn(r *service.Registry, done bool) {
	audio.Register(r)
	if done {
		return
	}
	audio.Register(r) // want `VXS0907`
}

func behindUnrelatedFlags(r *service.Registry, loud, stereo bool) {
	if loud {
		audio.Register(r)
	}
	if stereo {
		audio.Register(r)
	}
}
