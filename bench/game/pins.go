//go:build pins

package game

// The games take this module's go.mod, so it must require what they import.
import (
	_ "github.com/google/wire"
	_ "go.uber.org/fx"
)
