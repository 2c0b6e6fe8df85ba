// Package events knows nothing of the runtime.
package events

import "sync"

type Bus struct {
	mu    sync.Mutex
	queue []string
}

func (b *Bus) Emit(name string) { b.queue = append(b.queue, name) }

func (b *Bus) Locked() int {
	b.mu.Lock()
	defer b.mu.Unlock()
	return len(b.queue)
}

func (b *Bus) Twice(name string) { b.Emit(name); b.Emit(name) }

type Pool[T any] struct{ free []T }

func (p *Pool[T]) Len() int { return len(p.free) }

// The rest accept a nil receiver, at least at times.

func (b *Bus) Guarded(name string) {
	if b == nil {
		return
	}
	b.Emit(name)
}

func (b *Bus) Defaulted(name string) {
	if b == nil {
		b = new(Bus)
	}
	b.Emit(name)
}

func (b *Bus) Recovered(name string) {
	defer func() { _ = recover() }()
	b.Emit(name)
}

func (b *Bus) Each(names ...string) {
	for _, name := range names {
		b.Emit(name)
	}
}

func (*Bus) Version() int { return 1 }

func (b *Bus) Later() func() { return func() { b.Emit("later") } }

func (b *Bus) Empty() bool { return b == nil || b.queue == nil }

func (p *Pool[T]) Absent() bool { return p == nil }
