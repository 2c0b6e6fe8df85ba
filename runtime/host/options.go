package host

import (
	"log/slog"

	"github.com/vixvet/vixvet/runtime/frame"
)

// An Option configures [Start] or [Play].
type Option func(*settings)

type settings struct {
	log  *slog.Logger
	only []func(frame.Declaration) bool
	loop []frame.Option
}

// Logger sets [App.Log]. Without it, or if log is nil, that is [slog.Default].
func Logger(log *slog.Logger) Option {
	return func(s *settings) { s.log = log }
}

// Only limits the declared systems to those that keep accepts; the others are
// neither built nor missing. Given several times, all must accept. It does not
// apply to a composition's systems.
func Only(keep func(frame.Declaration) bool) Option {
	return func(s *settings) { s.only = append(s.only, keep) }
}

// LoopOptions passes options to [frame.NewLoop] for [App.Loop].
func LoopOptions(options ...frame.Option) Option {
	return func(s *settings) { s.loop = append(s.loop, options...) }
}

func newSettings(options []Option) *settings {
	s := new(settings)
	for _, apply := range options {
		if apply != nil {
			apply(s)
		}
	}
	if s.log == nil {
		s.log = slog.Default()
	}
	return s
}

func (s *settings) keep(d frame.Declaration) bool {
	for _, keep := range s.only {
		if keep != nil && !keep(d) {
			return false
		}
	}
	return true
}
