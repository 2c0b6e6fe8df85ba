package ir

import (
	"encoding/json"
	"errors"
)

// A Tree is a node with all below it. It is encoded as a flat list, parents
// first, since source can nest more deeply than a decoder allows.
type Tree struct{ *Node }

type flatNode struct {
	*Node
	Count int `json:"z,omitempty"` // of its Args
}

// MarshalJSON implements [json.Marshaler].
func (t Tree) MarshalJSON() ([]byte, error) {
	var flat []flatNode
	for n := range t.All() {
		flat = append(flat, flatNode{n, len(n.Args)})
	}
	return json.Marshal(flat)
}

// UnmarshalJSON implements [json.Unmarshaler].
func (t *Tree) UnmarshalJSON(data []byte) error {
	var flat []struct {
		Node
		Count int `json:"z"`
	}
	if err := json.Unmarshal(data, &flat); err != nil {
		return err
	}
	// Read backwards, each node finds its arguments on top of the stack.
	var stack []*Node
	for i := len(flat) - 1; i >= 0; i-- {
		n := &flat[i].Node
		if flat[i].Count > len(stack) {
			return errors.New("a node lacks arguments")
		}
		for range flat[i].Count {
			n.Args, stack = append(n.Args, stack[len(stack)-1]), stack[:len(stack)-1]
		}
		stack = append(stack, n)
	}
	if len(stack) != 1 {
		return errors.New("the nodes are not one tree")
	}
	t.Node = stack[0]
	return nil
}
