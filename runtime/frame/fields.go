package frame

// InEarlyUpdate, as a blank field, puts a system in the phase [EarlyUpdate].
type InEarlyUpdate struct{}

// InInput, as a blank field, puts a system in the phase [Input].
type InInput struct{}

// InFixedUpdate, as a blank field, puts a system in the phase [FixedUpdate].
type InFixedUpdate struct{}

// InUpdate, as a blank field, puts a system in the phase [Update].
type InUpdate struct{}

// InAnimation, as a blank field, puts a system in the phase [Animation].
type InAnimation struct{}

// InLateUpdate, as a blank field, puts a system in the phase [LateUpdate].
type InLateUpdate struct{}

// InPreRender, as a blank field, puts a system in the phase [PreRender].
type InPreRender struct{}

// InRender, as a blank field, puts a system in the phase [Render].
type InRender struct{}

// InPostRender, as a blank field, puts a system in the phase [PostRender].
type InPostRender struct{}

// After, as a blank field, makes a system run after every system of type T or
// *T in its frame. It asks nothing if there is none, or if T's phase is earlier.
//
// T may instead be a group. A struct with no Update method stands for every
// system that embeds it, at any depth, and an interface for every system whose
// type, or a pointer to it, implements it. A member's edge to its own group
// orders it against the members of other types.
type After[T any] struct{ _ [0]*T }

// Before, as a blank field, makes a system run before every system of type T or
// *T in its frame. It asks nothing if there is none, or if T's phase is later.
// T may be a group, as for [After].
type Before[T any] struct{ _ [0]*T }

// Reads, as a blank field, says that a system reads T. It changes no order:
// "vixvet frame" shows the readers and writers of a T that no edge orders.
type Reads[T any] struct{}

// Writes, as a blank field, says that a system changes T. See [Reads].
type Writes[T any] struct{}
