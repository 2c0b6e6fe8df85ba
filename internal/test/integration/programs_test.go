// Package integration tests vixvet inside the real go vet, golangci-lint and gopls,
// and replays the docs. Its builds take minutes at first and seconds after, so -short skips it.
package integration

import (
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/vixvet/vixvet/internal/test/gametest"
)

// built holds the programs that this run has brought up to date.
var built = map[string]bool{}

// program returns the path of vixvet, golangci-lint or gopls, built from this checkout.
// They are kept in bin, where the go command need not even link them again.
func program(t *testing.T, name string) string {
	t.Helper()
	root := gametest.Checkout()
	path := filepath.Join(root, "bin", runtime.Version(), name)
	if runtime.GOOS == "windows" {
		path += ".exe"
	}
	if built[name] {
		return path
	}
	switch name {
	case "vixvet":
		dependOnSource(t)
		run(t, root, 0, "go", "build", "-o", path, "./cmd/vixvet")
	case "golangci-lint":
		run(t, filepath.Join(root, "tools", "golangci-lint"), 0, "go", "build", "-o", path, ".")
	case "gopls":
		if printed := run(t, newGame(t, ""), 0, program(t, "vixvet"), "install", "gopls", "-o", path); !strings.Contains(printed, path) {
			t.Errorf("the program's path is not in\n%s", printed)
		}
	}
	built[name] = true
	return path
}

// dependOnSource looks at every source file, so that go test does not reuse its
// result after an edit to code that this package builds but does not import.
func dependOnSource(t *testing.T) {
	err := filepath.WalkDir(gametest.Checkout(), func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == "bin"):
			return fs.SkipDir
		case err == nil && (filepath.Ext(path) == ".go" || filepath.Ext(path) == ".mod"):
			_, err = os.Stat(path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// newGame returns the folder of a new module that holds the files of a txtar archive.
func newGame(t *testing.T, archive string) string {
	t.Helper()
	if testing.Short() {
		t.Skip("builds golangci-lint and gopls")
	}
	temp, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("VIXVET_CACHE", filepath.Join(temp, "vixvet"))
	t.Setenv("GOLANGCI_LINT_CACHE", filepath.Join(temp, "golangci-lint"))
	t.Setenv("GOPLSCACHE", filepath.Join(temp, "gopls"))

	dir := filepath.Join(temp, "my game")
	files, err := txtar.FS(txtar.Parse([]byte(archive)))
	if err != nil {
		t.Fatal(err)
	}
	if err := errors.Join(os.CopyFS(dir, files), gametest.WriteModule(dir, "game")); err != nil {
		t.Fatal(err)
	}
	return dir
}

// run returns what a program prints. It must exit with the given status.
func run(t *testing.T, dir string, status int, name string, args ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), name, args...)
	cmd.Dir = dir
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState.ExitCode() != status {
		t.Fatalf("%s: %v, want exit status %d\n%s", cmd, err, status, out)
	}
	return string(out)
}

func readFile(t *testing.T, path ...string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(path...))
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
