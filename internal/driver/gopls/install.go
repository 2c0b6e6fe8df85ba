// Package gopls builds a gopls that runs vixvet's analyzers beside its own.
//
// gopls has no hook for other analyzers, so this copies its released source,
// adds one file and builds that.
package gopls

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"

	"golang.org/x/mod/modfile"

	"github.com/vixvet/vixvet/internal/driver/gocmd"
	"github.com/vixvet/vixvet/internal/driver/interrupt"
	"github.com/vixvet/vixvet/internal/driver/output"
)

const (
	goplsModule  = "golang.org/x/tools/gopls"
	toolsModule  = "golang.org/x/tools"
	vixvetModule = "github.com/vixvet/vixvet"
)

// hook is the file that joins gopls's package internal/settings. It links each
// finding to its rule's section of the page whose address is put in.
const hook = `package settings

import (
	"strings"

	"golang.org/x/tools/go/analysis"

	vixvet "` + vixvetModule + `/analyzers"
)

func init() {
	for _, a := range vixvet.All() {
		linked := *a
		linked.URL = %q
		linked.Run = func(pass *analysis.Pass) (any, error) {
			inner := *pass
			inner.Report = func(d analysis.Diagnostic) {
				d.URL = linked.URL + "#" + strings.ToLower(d.Category)
				pass.Report(d)
			}
			return a.Run(&inner)
		}
		AllAnalyzers = append(AllAnalyzers, &Analyzer{analyzer: &linked})
	}
}
`

// release returns the gopls that is built for a version of Go.
func release(goVersion string) string {
	if version.Compare(gocmd.Release(goVersion), "go1.27") >= 0 {
		return "v0.24.0"
	}
	return "v0.23.0"
}

// Install builds gopls with the toolchain and the version of vixvet that the
// module in the current directory uses, and returns the program's absolute path.
// It is written to out, which may be a directory; by default, to where
// "go install" puts programs, under a name of its own.
func Install(ctx context.Context, out string, progress io.Writer) (string, error) {
	tc, err := gocmd.Current(ctx)
	if err != nil {
		return "", err
	}
	if out, err = destination(out, tc); err != nil {
		return "", err
	}
	vixvet, err := vixvetSource(ctx)
	if err != nil {
		return "", err
	}

	gopls := release(tc.Version)
	_, _ = fmt.Fprintf(progress, "Fetching gopls %s for %s\n", gopls, tc.Version)
	source, err := download(ctx, goplsModule, gopls)
	if err != nil {
		return "", err
	}
	defer interrupt.Hold()() // until the copy is removed
	work, err := os.MkdirTemp("", "vixvet-gopls-")
	if err != nil {
		return "", err
	}
	defer func() { _ = os.RemoveAll(work) }()
	if err := fork(work, source, vixvet); err != nil {
		return "", fmt.Errorf("copying gopls: %w", err)
	}

	_, _ = fmt.Fprintf(progress, "Building it with the analyzers in %s; the first time takes a minute or two\n", vixvet)
	// -trimpath lets the build cache serve a copy in another directory.
	build := exec.CommandContext(ctx, filepath.Join(tc.Root, "bin", "go"), "build", "-mod=mod", "-trimpath", "-buildvcs=false",
		"-ldflags=-X main.version="+gopls+"+vixvet", "-o", out, ".")
	build.Dir = work
	// The game's settings, such as GOOS=js, are not for the editor's program.
	build.Env = append(build.Environ(), "GOTOOLCHAIN=local", "GOWORK=off", "GOFLAGS=-mod=mod", "CGO_ENABLED=0",
		"GOOS="+runtime.GOOS, "GOARCH="+runtime.GOARCH)
	build.Stderr = progress
	if err := build.Run(); err != nil {
		return "", fmt.Errorf("building gopls %s: %w", gopls, err)
	}
	return out, nil
}

func destination(out string, tc gocmd.Toolchain) (string, error) {
	name := "gopls-vixvet"
	if runtime.GOOS == "windows" {
		name += ".exe"
	}
	if out == "" {
		if tc.Bin != "" {
			return filepath.Join(tc.Bin, name), nil
		}
		if paths := filepath.SplitList(tc.Path); len(paths) > 0 {
			return filepath.Join(paths[0], "bin", name), nil
		}
		return "", errors.New("neither GOBIN nor GOPATH is set; name the program's place with -o")
	}
	if info, err := os.Stat(out); err == nil && info.IsDir() || os.IsPathSeparator(out[len(out)-1]) {
		out = filepath.Join(out, name)
	}
	return filepath.Abs(out)
}

// A module is what "go list -m" and "go mod download" say of one.
type module struct {
	Path, Version, Dir string
	Replace            *module
}

// vixvetSource returns the directory of the vixvet that the current module requires.
func vixvetSource(ctx context.Context) (string, error) {
	var m module
	// A vendor directory may hold only the runtime, so look past it.
	if err := gocmd.Query(ctx, &m, "list", "-mod=readonly", "-m", "-json", vixvetModule); err != nil {
		return "", fmt.Errorf("run this in a module that requires %s, so that the editor gets the game's version: %w", vixvetModule, err)
	}
	if m.Dir != "" {
		return m.Dir, nil
	}
	source := cmp.Or(m.Replace, &m)
	return download(ctx, source.Path, source.Version)
}

func download(ctx context.Context, path, version string) (string, error) {
	var m module
	err := gocmd.Query(ctx, &m, "mod", "download", "-json", path+"@"+version)
	return m.Dir, err
}

// fork copies gopls's source to dir and hooks in the vixvet whose source is at vixvet.
func fork(dir, gopls, vixvet string) error {
	if err := os.CopyFS(dir, os.DirFS(gopls)); err != nil {
		return err
	}
	if err := os.WriteFile(filepath.Join(dir, "internal", "settings", "vixvet.go"), fmt.Appendf(nil, hook, output.PageIn(vixvet)), 0o666); err != nil {
		return err
	}

	name := filepath.Join(dir, "go.mod")
	data, err := os.ReadFile(name)
	if err != nil {
		return err
	}
	mod, err := modfile.Parse(name, data, nil)
	if err != nil {
		return err
	}
	for _, r := range mod.Require {
		if r.Mod.Path == toolsModule {
			// gopls uses x/tools's internals, so only the version that it pins will do.
			err = mod.AddReplace(toolsModule, "", toolsModule, r.Mod.Version)
		}
	}
	if err := errors.Join(err, mod.AddRequire(vixvetModule, "v0.0.0"), mod.AddReplace(vixvetModule, "", vixvet, "")); err != nil {
		return err
	}
	if data, err = mod.Format(); err != nil {
		return err
	}
	return os.WriteFile(name, data, 0o666)
}
