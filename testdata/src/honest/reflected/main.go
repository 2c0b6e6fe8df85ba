// Reflection makes one system and draws it, and a generic method draws another.
package main

import (
	"fmt"
	"reflect"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Gauge struct {
	kit.Idle
	_ frame.After[Dial]
}

func (*Gauge) Draw(x, y int) {}

type Glass struct{}

type Dial struct{ kit.Idle }

func (*Dial) Draw(*Glass) {}

type dashboard[S any] struct{ on S }

func (d dashboard[S]) show(l *frame.Loop) error {
	paint := frame.DrawOn[S]
	return paint(l, d.on)
}

func main() {
	l := frame.NewLoop()
	l.Add(&Dial{})
	gauge := reflect.New(reflect.TypeFor[struct{ G Gauge }]().Field(0).Type)
	l.Add(gauge.Interface().(frame.System))
	gauge.MethodByName("Draw").Call([]reflect.Value{reflect.ValueOf(1), reflect.ValueOf(2)})
	fmt.Println(dashboard[*Glass]{}.show(l))
}
