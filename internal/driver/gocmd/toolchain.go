package gocmd

import (
	"context"
	"fmt"
	"go/version"
	"runtime"
	"strings"
)

// A Toolchain is the Go release that the go command chooses in the current directory.
type Toolchain struct {
	Version string `json:"GOVERSION"`
	Root    string `json:"GOROOT"`
	Bin     string `json:"GOBIN"`
	Path    string `json:"GOPATH"`
}

// Current returns the toolchain of the current directory.
func Current(ctx context.Context) (Toolchain, error) {
	var t Toolchain
	err := Query(ctx, &t, "env", "-json", "GOVERSION", "GOROOT", "GOBIN", "GOPATH")
	return t, err
}

// Readable returns an error if goVersion is a later Go release than the one
// that built this program, whose type checker cannot read its standard library.
func Readable(goVersion string) error {
	built, used := Release(runtime.Version()), Release(goVersion)
	if built == "" || version.Compare(used, built) <= 0 {
		return nil
	}
	return fmt.Errorf("this vixvet was built with %s and cannot read the packages of %s; rebuild vixvet with %[2]s", built, used)
}

// Release returns "go1.27" for "go1.27.3" or "go1.27.3 X:nodwarf5", and "" for what is no version.
func Release(goVersion string) string {
	goVersion, _, _ = strings.Cut(goVersion, " ")
	return version.Lang(goVersion)
}
