package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/vixvet/vixvet/internal/driver/contentcheck"
	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/driver/whole"
)

func contentCommand() *command {
	c := &command{name: "content", args: "[flags] PROGRAM FOLDER", summary: "check a folder of content files against a program"}
	var (
		cfg    = c.loadFlags()
		format = c.reportFlag()
		strict = c.flags.Bool("strict", false, "also report what could not be checked")
	)
	c.run = func(ctx context.Context, args []string) error {
		if len(args) != 2 {
			return c.misuse("name a program and a folder")
		}
		dir, err := filepath.Abs(args[1])
		if err != nil {
			return err
		}
		if info, err := os.Stat(dir); err != nil || !info.IsDir() {
			return c.misuse("there is no folder %s", args[1])
		}
		result, err := loadPackages(ctx, *cfg, args[:1])
		if err != nil {
			return err
		}
		programs := whole.Programs(result)
		if len(programs) == 0 {
			return c.misuse("%s is no program with gameplay modules", args[0])
		} else if len(programs) > 1 {
			return c.misuse("%s has several programs; name one, such as %s", args[0], programs[0].Path)
		}
		outcome, err := contentcheck.Folder(result, programs[0], dir)
		if err != nil {
			return err
		}

		if outcome.Files == 0 {
			fmt.Fprintf(os.Stderr, "vixvet: %s has no content files\n", args[1])
		} else if outcome.Chosen != "" {
			fmt.Fprintf(os.Stderr, "vixvet: of the program's compositions, the files fit best the one at %s\n", outcome.Chosen)
		}
		if *strict {
			outcome.Findings = append(outcome.Findings, outcome.Doubts...)
		} else if outcome.Doubts != nil {
			fmt.Fprintln(os.Stderr, "vixvet: the content could not be fully checked; -strict shows where")
		}
		return report(*format, finding.Sorted(outcome.Findings))
	}
	return c
}
