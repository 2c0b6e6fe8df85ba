package fault

import (
	"fmt"
	"strings"
)

// caught is a panic that [Catch] has turned into an error.
type caught struct {
	error
	stack string
}

func (c *caught) Unwrap() error { return c.error }

// Stacks returns the stacks of the panics that err wraps, or "" if there are none.
func Stacks(err error) string {
	switch err := err.(type) {
	case *caught:
		return err.stack
	case interface{ Unwrap() error }:
		return Stacks(err.Unwrap())
	case interface{ Unwrap() []error }:
		var all strings.Builder
		for _, inner := range err.Unwrap() {
			all.WriteString(Stacks(inner))
		}
		return all.String()
	}
	return ""
}

// WithStacks returns err, such that the verb %+v prints its [Stacks] after its message.
func WithStacks(err error) error {
	if Stacks(err) == "" {
		return err
	}
	return withStacks{err}
}

type withStacks struct{ error }

func (e withStacks) Unwrap() error { return e.error }

func (e withStacks) Format(f fmt.State, verb rune) {
	text := e.Error()
	if verb == 'v' && f.Flag('+') {
		text += "\n\n" + Stacks(e.error)
	}
	_, _ = fmt.Fprintf(f, fmt.FormatString(f, verb), text) // a Formatter has nowhere to report it
}
