// Package gametest makes, for tests, game modules that use this checkout's runtime.
package gametest

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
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
	ours, err := os.ReadFile(filepath.Join(Checkout(), "go.mod"))
	if err != nil {
		return err
	}
	yaml := regexp.MustCompile(`go\.yaml\.in/yaml/\S+ \S+`).Find(ours) // which package content imports
	mod := fmt.Sprintf("module %s\n\ngo 1.26.0\n\nrequire %s // indirect\n\nrequire %s v0.0.0\n\nreplace %[3]s => %q\n", path, yaml, "github.com/vixvet/vixvet", Checkout())
	if err := os.WriteFile(filepath.Join(dir, "go.mod"), []byte(mod), 0o666); err != nil {
		return err
	}
	sums, err := os.ReadFile(filepath.Join(Checkout(), "go.sum"))
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "go.sum"), sums, 0o666)
}
