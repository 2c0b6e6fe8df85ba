package main

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"github.com/vixvet/vixvet/internal/driver/gocmd"
	"github.com/vixvet/vixvet/internal/test/gametest"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"vixvet": main}) }

// TestScripts runs each testdata/*.txtar; package testscript describes the language.
// Unless a script brings a go.mod, its folder is a module named game that uses this
// checkout's runtime. $VIXVET is the command's path, and $CHECKOUT the repository's.
// There are more commands:
//
//	exits N PROGRAM ARG...   like exec, but the exit status must be N
//	module DIR PATH          make DIR another such module
//	windows FILE...          give the files a BOM and CRLF line ends
//
// The condition [root] holds where permissions stop nothing. UPDATE=1 rewrites
// the files that a failing cmp expects.
func TestScripts(t *testing.T) {
	vixvet, err := exec.LookPath("vixvet")
	if err != nil {
		t.Fatal(err)
	}
	var goEnv map[string]string
	if err := gocmd.Query(t.Context(), &goEnv, strings.Fields("env -json GOCACHE GOMODCACHE GOPATH GOPROXY GOSUMDB GOTOOLCHAIN")...); err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir:                 "testdata",
		RequireExplicitExec: true,
		RequireUniqueNames:  true,
		UpdateScripts:       os.Getenv("UPDATE") != "",
		Setup: func(env *testscript.Env) error {
			for name, value := range goEnv {
				env.Setenv(name, value)
			}
			env.Setenv("GOFLAGS", "-buildvcs=false")
			env.Setenv("VIXVET", vixvet)
			env.Setenv("VIXVET_CACHE", filepath.Join(env.WorkDir, ".cache"))
			env.Setenv("CHECKOUT", gametest.Checkout())
			if _, err := os.Stat(filepath.Join(env.WorkDir, "go.mod")); err == nil {
				return nil
			}
			return gametest.WriteModule(env.WorkDir, "game")
		},
		Condition: func(name string) (bool, error) {
			if name != "root" {
				return false, errors.New("unknown condition " + name)
			}
			return os.Geteuid() == 0, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "module": module, "windows": windows},
	})
}

func exits(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) < 2 {
		ts.Fatalf("usage: exits N PROGRAM ARG...")
	}
	status := 0
	err := ts.Exec(args[1], args[2:]...)
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		status, err = exit.ExitCode(), nil
	}
	ts.Check(err)
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
}

func module(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) != 2 {
		ts.Fatalf("usage: module DIR PATH")
	}
	ts.Check(gametest.WriteModule(ts.MkAbs(args[0]), args[1]))
}

func windows(ts *testscript.TestScript, neg bool, args []string) {
	if neg || len(args) == 0 {
		ts.Fatalf("usage: windows FILE...")
	}
	for _, name := range args {
		text := bytes.ReplaceAll([]byte("\uFEFF"+ts.ReadFile(name)), []byte("\n"), []byte("\r\n"))
		ts.Check(os.WriteFile(ts.MkAbs(name), text, 0o666))
	}
}
