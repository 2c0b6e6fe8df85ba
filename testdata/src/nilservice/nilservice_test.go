package nilservice

import (
	"github.com/vixvet/vixvet/runtime/service"
)

// A test may want the panic.
func panics(r *service.Registry) { service.Add[Rumble](r, nil) }
