package frame

import (
	"reflect"

	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/runtime/internal/private"
)

func init() {
	private.LoopOf = func(loop any) private.Loop { return privateLoop{loop.(*Loop)} }
	private.SetPhase = func(declaration any, phase order.Phase) { declaration.(*Declaration).phase = &phase }
}

type privateLoop struct{ loop *Loop }

func (p privateLoop) AfterFrame(f func() error) error { return p.loop.afterFrame(f) }

func (p privateLoop) Scene() uint64 { return p.loop.scene }

func (p privateLoop) OnDuplicate(report func(system reflect.Type)) {
	l := p.loop
	l.onDuplicate, l.counts = report, make(map[reflect.Type]int, len(l.entries))
	for _, e := range l.entries {
		l.count(e.id)
	}
}

// count notes that a system of type t has joined.
func (l *Loop) count(t reflect.Type) {
	if l.onDuplicate == nil {
		return
	}
	if l.counts[t]++; l.counts[t] == 2 && declaredRecipe(t) != nil {
		l.onDuplicate(t)
	}
}
