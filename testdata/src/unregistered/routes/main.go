// Each service comes by a route of its own.
package main

import (
	"flag"
	"fmt"
	"os"
	"reflect"
	"slices"

	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
	"github.com/vixvet/vixvet/testdata/src/kit"
	"github.com/vixvet/vixvet/testdata/src/unregistered/level"
)

type (
	byMethod     struct{}
	byValue      struct{}
	byInit       struct{}
	byVariable   struct{}
	byReplace    struct{}
	byCondition  struct{}
	byGoroutine  struct{}
	byInterface  struct{}
	byEmbedding  struct{}
	byFlag       struct{}
	byTable      struct{}
	byLibrary    struct{}
	byOption     struct{}
	byIterator   struct{}
	byChannel    struct{}
	byReflect    struct{}
	byAssertion  struct{}
	byConstraint struct{}
)

//vixen:gamesystem
type Needy struct{ kit.Idle }

func NewNeedy(byMethod, byValue, byInit, byVariable, byReplace, byCondition, byGoroutine, byInterface, byEmbedding,
	byFlag, byTable, byLibrary, byOption, byIterator, byChannel, byReflect, byAssertion, byConstraint, []*level.Slot[int]) *Needy {
	return nil
}

var (
	hooks    []func(*service.Registry)
	variable = func(r *service.Registry) { service.AddValue(r, byVariable{}) }
	table    = map[string]func(*service.Registry, byTable){"add": service.AddValue[byTable]}
)

func init() { hooks = append(hooks, func(r *service.Registry) { service.AddValue(r, byInit{}) }) }

type filler interface{ Fill(*service.Registry) }

type closer struct{ r *service.Registry }

func (c closer) String() string {
	service.AddValue(c.r, byLibrary{})
	return ""
}

type Reflected struct{}

func (Reflected) Register(r *service.Registry) { service.AddValue(r, byReflect{}) }

type optional struct{}

func (optional) register(r *service.Registry) { service.AddValue(r, byAssertion{}) }

func fill[F filler](r *service.Registry) {
	var f F
	f.Fill(r)
}

func with[T any](v T) func(*service.Registry) {
	return func(r *service.Registry) { service.AddValue(r, v) }
}

func slots[T any](r *service.Registry) { service.AddValue(r, []*level.Slot[T]{}) }

type Game struct{ level.Slot[byEmbedding] }

func (g Game) OnInitialise(app *host.App) error {
	r := app.Services
	level.Slot[byMethod]{}.Fill(r)
	add := service.AddValue[byValue]
	add(r, byValue{})
	for _, hook := range append(hooks, variable, with(byOption{})) {
		hook(r)
	}
	service.Replace(r, byReplace{})
	if len(os.Args) > 1 {
		service.AddValue(r, byCondition{})
	}
	go service.AddValue(r, byGoroutine{})
	for _, f := range []filler{level.Slot[byInterface]{}, g} {
		f.Fill(r)
	}
	flag.Func("f", "", func(string) error {
		service.AddValue(r, byFlag{})
		return nil
	})
	table[os.Args[0]](r, byTable{})
	fmt.Println(closer{r})
	for v := range slices.Values([]byIterator{{}}) {
		service.AddValue(r, v)
	}
	queue := make(chan filler, 1)
	queue <- level.Slot[byChannel]{}
	(<-queue).Fill(r)
	reflect.ValueOf(Reflected{}).Method(0).Call([]reflect.Value{reflect.ValueOf(r)})
	if o, ok := any(optional{}).(interface{ register(*service.Registry) }); ok {
		o.register(r)
	}
	fill[level.Slot[byConstraint]](r)
	slots[int](r)
	return level.Plugin{}.Contribute(app)
}

func main() { _, _ = host.Start(Game{}) }
