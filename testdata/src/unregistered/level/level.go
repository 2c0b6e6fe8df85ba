package level

import (
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/unregistered/physics"
)

type Grid struct{}

func (*Grid) Height() int { return 0 }

func Register(r *service.Registry) { Provide[physics.Terrain](r, &Grid{}) }

func Provide[T any](r *service.Registry, s T) { service.Add(r, s) }

type Slot[T any] struct{ Value T }

func (s Slot[T]) Fill(r *service.Registry) { Provide(r, s.Value) }

type Plugin struct{}

func (Plugin) Contribute(app *host.App) error {
	Register(app.Services)
	return nil
}
