// Package contentcheck holds content files against the compositions that programs
// load them with. The analyzers say which files and which composition; the verdict
// is package vxdef's, as it is for content.Load.
package contentcheck

import (
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/driver/cache"
	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/driver/load"
	"github.com/vixvet/vixvet/internal/driver/whole"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

// Add checks the content that the programs of a result load, and adds to their report.
func Add(report *whole.Report, result *load.Result, strict bool) {
	var calls []*call
	for _, p := range whole.Programs(result) {
		var own []*call
		for _, content := range p.Program.Content {
			if content.Files != nil {
				c := &call{Content: content, program: p, folders: result.Folders}
				if f, ok := c.find(); ok {
					c.judge(cache.Open(), f)
				}
				own = append(own, c)
			}
		}
		report.Findings = append(report.Findings, unmentioned(own)...)
		if slices.ContainsFunc(own, func(c *call) bool { return c.doubts != nil }) {
			report.Doubtful = true
			report.Undecided += p.Program.Frames - p.Program.Undecided // any of them may fail to start
		}
		calls = append(calls, own...)
	}
	for _, c := range calls {
		if strict {
			report.Findings = append(report.Findings, c.doubts...)
		}
	}
	report.Findings = finding.Sorted(append(report.Findings, merge(calls)...))
}

// merge returns one finding for each mistake, however many calls load its file.
// If some of those do not refuse it, it names one that does.
func merge(calls []*call) []finding.Finding {
	type mistake struct {
		code, file string
		at         finding.Position
	}
	refusals := map[mistake]int{}
	loads := map[string]int{}
	for _, c := range calls {
		for _, f := range c.findings {
			refusals[mistake{f.Code, f.File, f.Start}]++
		}
	}
	if len(refusals) == 0 {
		return nil
	}
	for _, c := range calls {
		for _, name := range c.folder.names {
			loads[c.folder.path(name)]++
		}
	}

	var findings []finding.Finding
	for _, c := range calls {
		for _, f := range c.findings {
			m := mistake{f.Code, f.File, f.Start}
			if refusals[m] == 0 {
				continue
			}
			if refusals[m] < loads[f.File] {
				f.Message += fmt.Sprintf(" (as %s loads it, at %s)", c.program.Path, c.Place)
			}
			findings, refusals[m] = append(findings, f), 0
		}
	}
	return findings
}

// An Outcome is the verdict on one folder.
type Outcome struct {
	Findings []finding.Finding
	Doubts   []finding.Finding // for -strict
	Files    int
	Chosen   string // where the composition is used, if the program has several
}

// Folder checks the content in an absolute folder against a program: against the
// composition that it gives to content.Load or, failing that, the one that it builds.
// Of several, it takes the one that the files fit best.
func Folder(result *load.Result, p *load.Package, dir string) (*Outcome, error) {
	f, err := onDisk(dir)
	if err != nil {
		return nil, fmt.Errorf("reading %s: %w", dir, err)
	}
	contents := p.Program.Content
	if contents == nil {
		contents = program.Load(p.Index.View()).PossibleContent()
	}
	if contents == nil {
		return nil, fmt.Errorf("%s has no composition: it never calls Build on a gameplay.Config", p.Path)
	}

	var best *call
	for _, content := range contents {
		c := &call{Content: content, program: p, folders: result.Folders}
		if c.judge(cache.Open(), f); best == nil || len(c.findings) < len(best.findings) {
			best = c
		}
	}
	if best.OpenDefinitions || best.OpenStats {
		best.doubt(best.Place, "cannot tell all that the modules of this composition declare, so an unknown alias or stat is not reported; vixvet -strict %s shows why", p.Path)
	}
	outcome := &Outcome{Findings: best.findings, Doubts: best.doubts, Files: len(f.names)}
	if slices.ContainsFunc(contents, func(other *program.Content) bool { return keyOf(other, "") != keyOf(best.Content, "") }) {
		outcome.Chosen = best.Place.String()
	}
	return outcome, nil
}
