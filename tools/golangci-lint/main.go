// Golangci-lint is golangci-lint with this checkout's plugin linked in: the
// program that "golangci-lint custom" builds, without cloning anything.
package main

import (
	"fmt"
	"os"
	"runtime"

	"github.com/golangci/golangci-lint/v2/pkg/commands"
	"github.com/golangci/golangci-lint/v2/pkg/exitcodes"

	_ "github.com/vixvet/vixvet/golangci"
)

func main() {
	// With no version, the cache is keyed on the executable, so an edit to a rule takes effect.
	if err := commands.Execute(commands.BuildInfo{GoVersion: runtime.Version()}); err != nil {
		fmt.Fprintln(os.Stderr, "golangci-lint:", err)
		os.Exit(exitcodes.Failure)
	}
}
