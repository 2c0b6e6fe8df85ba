package program

import (
	"slices"

	"github.com/vixvet/vixvet/internal/wiring/interp"
)

// Content returns the calls of content.Load whose files and composition source
// shows. Each of the others is a problem with a doubt.
func (m *Model) Content() []*interp.Load {
	return slices.DeleteFunc(slices.Clone(m.Trace.Loads), func(l *interp.Load) bool { return l.Doubt != nil })
}
