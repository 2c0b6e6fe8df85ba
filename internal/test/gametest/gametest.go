// Package gametest makes, for tests, game modules that use this checkout's runtime.
package gametest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/vixvet/vixvet/internal/driver/gocmd"
)

// Checkout returns the root of this repository.
var Checkout = sync.OnceValue(func() string {
	var m struct{ Dir string }
	if err := gocmd.Query(context.Background(), &m, "list", "-m", "-json=Dir", "github.com/vixvet/vixvet"); err != nil {
		panic(err)
	}
	return m.Dir
})

// WriteModule makes dir the root of a module with the given path.
func WriteModule(dir, path string) error {
	mod := fmt.Sprintf("module %s\n\ngo 1.26.0\n\nrequire %s v0.0.0\n\nreplace %[2]s => %q\n", path, "github.com/vixvet/vixvet", Checkout())
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte(mod), 0o666); err != nil {
		return err
	}
	sums, err := os.ReadFile(filepath.Join(Checkout(), "go.sum"))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o666)
}
