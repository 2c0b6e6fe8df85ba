package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"runtime"
	"runtime/debug"
	"strings"
	"text/tabwriter"
)

func helpCommand() *command {
	c := &command{name: "help", args: "[command]", summary: "describe a command and its flags"}
	c.run = func(_ context.Context, args []string) error {
		if len(args) == 0 {
			return checkCommand().help()
		}
		topic, err := lookUp(args[0])
		if err != nil {
			return err
		}
		return topic.help()
	}
	return c
}

// help describes c. The default command's help is also the whole program's.
func (c *command) help() error {
	var b strings.Builder
	whole := c.name == checkCommand().name
	if whole {
		b.WriteString("vixvet checks a Go game's systems, gameplay modules and content files before the game is built.\n\nUsage:\n")
		table := tabwriter.NewWriter(&b, 0, 0, 3, ' ', 0)
		for _, other := range commands() {
			name := other.name
			if name == c.name {
				name = "[" + name + "]"
			}
			_, _ = fmt.Fprintf(table, "  vixvet %s %s\t%s\n", name, other.args, other.summary)
		}
		_ = table.Flush()
	} else {
		fmt.Fprintf(&b, "vixvet %s: %s.\n\nUsage:\n  vixvet %[1]s %[3]s\n", c.name, c.summary, c.args)
	}

	var flags strings.Builder
	c.flags.SetOutput(&flags)
	if c.flags.PrintDefaults(); flags.Len() > 0 {
		fmt.Fprintf(&b, "\nFlags:\n%s", &flags)
	}

	if whole {
		b.WriteString(`
Packages default to ./...
Exit status: 0 clean, 1 findings, 2 could not run.
Only a run that is clean under -strict says that the game's wiring boots.
VIXVET_CACHE names the cache's folder, or is "off". NO_COLOR turns colour off.
With the go command: go vet -vettool=$(which vixvet), go fix -fixtool=$(which vixvet)
`)
	}
	_, err := fmt.Print(b.String())
	return err
}

// ownCommand returns what the user types to run this program again.
func ownCommand() string {
	// The go command runs a module's tool from its build cache, or where it has just linked it.
	goToolFolder := regexp.MustCompile(`^([0-9a-f]{64}-d|exe)$`)
	if dir := filepath.Base(filepath.Dir(os.Args[0])); goToolFolder.MatchString(dir) {
		return "go tool vixvet"
	}
	return os.Args[0]
}

// version is set by the release script.
var version string

func ownVersion() string {
	if info, ok := debug.ReadBuildInfo(); ok && version == "" {
		return info.Main.Version
	}
	return version
}

func printVersion() error {
	_, err := fmt.Printf("vixvet %s, built with %s for %s/%s\n", ownVersion(), runtime.Version(), runtime.GOOS, runtime.GOARCH)
	return err
}
