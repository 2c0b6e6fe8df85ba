package content

import (
	"reflect"

	"github.com/vixvet/vixvet/runtime/gameplay"
)

type Effect struct{}

func (Effect) DataContract() string { return "Effect" }

type Table[T any] struct{}

func (Table[T]) DataContract() string { return reflect.TypeFor[T]().Name() + "Table" }

func Define[T gameplay.Definition](b *gameplay.Builder) {
	var witness T
	b.Definition(witness)
}

func All() []gameplay.Definition { return []gameplay.Definition{Table[int]{}, (*Effect)(nil)} }
