package main

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/describe"
	"github.com/vixvet/vixvet/internal/describe/diagram"
	"github.com/vixvet/vixvet/internal/driver/load"
	"github.com/vixvet/vixvet/internal/driver/whole"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

func frameCommand() *command {
	c := &command{name: "frame", args: "[flags] PROGRAM", summary: "show a program's frames, from its source"}
	c.describes("has no frame: it starts no host and adds to no loop", func(p *program.Model) description {
		if frames := describe.FramesOf(p); len(frames.Frames)+len(frames.Problems)+len(frames.Unknown) > 0 {
			return frames
		}
		return nil
	})
	return c
}

func modulesCommand() *command {
	c := &command{name: "modules", args: "[flags] PROGRAM", summary: "show a program's gameplay modules, from its source"}
	why := c.flags.String("why", "", "show only where this `module` is used, and who depends on it")
	c.describes("has no composition: it never calls Build on a gameplay.Config", func(p *program.Model) description {
		switch all := describe.CompositionsOf(p); {
		case len(all.Compositions) == 0:
			return nil
		case *why != "":
			return all.Why(*why)
		default:
			return all
		}
	})
	return c
}

// A description is a report on a program. It is its own JSON.
type description interface {
	Text(describe.Style) string
	Diagrams() []diagram.Diagram
}

// describes makes c print what about says of the one program that its
// arguments match. Of a program that lacks what c is about, that is nil.
func (c *command) describes(lack string, about func(*program.Model) description) {
	cfg := c.loadFlags()
	format := c.choice("format", "the output's `form`", "text", "json", "dot", "mermaid")
	c.run = func(ctx context.Context, patterns []string) error {
		result, broken := loadPackages(ctx, *cfg, patterns)
		if result == nil || len(result.Packages) == 0 {
			return broken
		}
		var found description
		var programs, paths []string
		for _, p := range whole.Programs(result) {
			programs = append(programs, p.Path)
			if d := about(program.Load(p.Index.View())); d != nil {
				found, paths = d, append(paths, p.Path)
			}
		}
		if i := slices.IndexFunc(result.Packages, func(p *load.Package) bool { return p.Name == "main" }); i >= 0 {
			programs = append(programs, result.Packages[i].Path) // one that has no wiring
		}
		switch {
		case broken != nil && len(paths) != 1:
			return broken
		case programs == nil:
			return c.misuse("%s is not a main package", result.Packages[0].Path)
		case found == nil:
			return fmt.Errorf("%s %s", programs[0], lack)
		case len(paths) > 1:
			return c.misuse("name one program of %s", strings.Join(paths, ", "))
		}
		return cmp.Or(broken, printDescription(found, *format))
	}
}

func printDescription(d description, format string) error {
	var text string
	switch format {
	case "json":
		out := json.NewEncoder(os.Stdout)
		out.SetIndent("", "  ")
		out.SetEscapeHTML(false)
		return out.Encode(d)
	case "dot":
		text = diagram.DOT(d.Diagrams()...)
	case "mermaid":
		text = diagram.Mermaid(d.Diagrams()...)
	default:
		text = d.Text(describe.Style{Colour: inColour()})
	}
	_, err := fmt.Print(text)
	return err
}
