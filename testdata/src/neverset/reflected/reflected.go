package reflected

import (
	"reflect"

	"github.com/vixvet/vixvet/runtime/frame"
)

type Counter struct{ n *int }

func (c *Counter) Update(frame.Tick) error { *c.n++; return nil }

func Fill(system any) {
	field := reflect.ValueOf(system).Elem().Field(0)
	reflect.NewAt(field.Type(), field.Addr().UnsafePointer()).Elem().Set(reflect.New(field.Type().Elem()))
}
