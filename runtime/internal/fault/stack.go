package fault

import "strings"

// caught is a panic that [Catch] has turned into an error.
type caught struct {
	error
	stack string
}

func (c *caught) Unwrap() error { return c.error }

// Stacks returns the stacks of the panics that err wraps.
func Stacks(err error) (stacks []string) {
	switch err := err.(type) { //nolint:errorlint // this walks the whole tree itself
	case *caught:
		return append(Stacks(err.error), err.stack)
	case interface{ Unwrap() error }:
		return Stacks(err.Unwrap())
	case interface{ Unwrap() []error }:
		for _, inner := range err.Unwrap() {
			stacks = append(stacks, Stacks(inner)...)
		}
	}
	return stacks
}

const beforeStack = "\n\n"

// WithStacks returns err with its [Stacks] at the end of its message, each once.
func WithStacks(err error) error {
	if Stacks(err) == nil {
		return err
	}
	return &withStacks{err}
}

type withStacks struct{ error }

func (e *withStacks) Unwrap() error { return e.error }

func (e *withStacks) Error() string {
	return Brief(e.error) + beforeStack + strings.Join(Stacks(e.error), beforeStack)
}

// Brief returns err's message without what [WithStacks] has added, at any depth.
func Brief(err error) string {
	message := err.Error()
	for _, stack := range Stacks(err) {
		message = strings.Replace(message, beforeStack+stack, "", 1)
	}
	return message
}
