// Package twoclaims fills slots twice, and nearly does.
package twoclaims

import (
	"io"
	"os"

	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/twoclaims/audio"
)

type (
	Seed       int64
	Alias      = Seed
	Box[T any] struct{}
)

func sameKeys(r *service.Registry) {
	service.AddValue(r, Seed(1))
	service.AddValue(r, Alias(2)) // want `VXS0907: twoclaims.Seed is added to a registry that has one from .*keys.go:\d+`
	service.AddValue(r, []byte{})
	service.AddValue(r, []uint8{}) // want `VXS0907`
	service.AddValue(r, 'a')
	service.AddValue(r, int32(1)) // want `VXS0907`
	service.Add(r, func(x int) {})
	service.Add(r, func(y int) {}) // want `VXS0907`
	service.AddValue[any](r, 1)
	service.AddValue[interface{}](r, "") // want `VXS0907`
	service.AddValue(r, Box[Seed]{})
	service.AddValue(r, Box[Alias]{}) // want `VXS0907`
	service.Add[io.ReadCloser](r, os.Stdin)
	service.Add[interface{ io.ReadCloser }](r, os.Stdin)
	service.Add[interface { // want `VXS0907`
		io.Closer
		io.Reader
	}](r, os.Stdin)
	service.Add(r, &audio.Mixer{})
	service.AddValue[*audio.Mixer](r, nil) // want `VXS0907: \*audio.Mixer`
}

func otherKeys(r *service.Registry) {
	service.AddValue(r, Seed(1))
	service.AddValue(r, int64(1))
	service.Add(r, &audio.Mixer{})
	service.AddValue(r, audio.Mixer{})
	service.Add[audio.Player](r, &audio.Mixer{})
	service.AddValue(r, Box[int]{})
	service.AddValue(r, Box[Seed]{})
	service.Add(r, func(...int) {})
	service.Add(r, func([]int) {})
	service.AddValue[chan int](r, nil)
	service.AddValue[<-chan int](r, nil)
	service.AddValue(r, struct{ A int }{})
	service.AddValue(r, struct {
		A int `json:"a"`
	}{})
	{
		type Seed int64
		service.AddValue(r, Seed(1))
	}
	{
		type Seed int64
		service.AddValue(r, Seed(1))
	}
	local[int](r)
	local[string](r)
}

// Each instance has a type of its own.
func local[T any](r *service.Registry) {
	type key struct{}
	service.AddValue(r, key{})
}

func pair[A, B any](r *service.Registry, a A, b B) {
	service.AddValue(r, a)
	service.AddValue(r, b)
}

func pairs(r *service.Registry) {
	pair(r, 1, "")
	pair(r, Seed(1), Alias(2)) // want `VXS0907: twoclaims.Seed`
}

//vixen:gamesystem
type Race struct{ kit.Idle }

func NewRace(walk Seed, m *audio.Mixer, run Alias) *Race { return nil } // want `VXS0907: NewRace takes twoclaims.Seed twice, as walk and run`

//vixen:gamesystem
type Walk struct{ kit.Idle }

func NewWalk(Seed, *Seed, []Seed, ...Seed) *Walk { return nil }

//vixen:gamesystem
//lint:ignore VXS0907 both are meant to be one
type Echo struct{ kit.Idle }

func NewEcho(in, out *audio.Mixer) *Echo { return nil }

type Unmarked struct{ kit.Idle }

func NewUnmarked(a, b Seed) *Unmarked { return nil }
