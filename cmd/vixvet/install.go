package main

import (
	"context"
	"fmt"
	"os"
	"slices"

	"github.com/vixvet/vixvet/internal/driver/gopls"
)

func installCommand() *command {
	c := &command{name: "install", args: "gopls [-o file]", summary: "build a gopls that shows the findings in an editor"}
	out := c.flags.String("o", "", "write the program to this `file` (default gopls-vixvet, where go install puts programs)")
	c.run = func(ctx context.Context, args []string) error {
		if !slices.Equal(args, []string{"gopls"}) {
			return c.misuse("install takes one argument, gopls")
		}
		path, err := gopls.Install(ctx, *out, os.Stderr)
		if err != nil {
			return err
		}
		_, err = fmt.Printf("Installed %s\nPoint your editor at it, and run this again when you update vixvet or Go.\n\n%s", path, gopls.EditorSettings(path))
		return err
	}
	return c
}
