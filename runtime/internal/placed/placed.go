// Package placed lets package gameplay tell a loop the phase of a module's
// system, which no exported function can do: outside a module, a system's
// phase is its type's alone.
package placed

import (
	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/runtime/service"
)

// In is a provider that makes Loop.AddEach put its systems in Phase.
type In struct {
	service.Provider
	Phase order.Phase
}
