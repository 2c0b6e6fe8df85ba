// Package whole does what only the vixvet command can, since it sees every package
// at once: it puts each finding on the line to change, and applies the rules that
// need all the programs of a module.
package whole

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/driver/load"
	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/suppress"
)

// A Report is the outcome of a check.
type Report struct {
	Findings []finding.Finding // by file and position

	Frames, Undecided int
	Doubtful          bool // something is undecided, if only outside the frames

	Hidden map[suppress.Use]bool // what the suppressions have hidden
}

// Unchecked says what a run without -strict could not check, or returns "".
func (r *Report) Unchecked() string {
	const remedy = "could not be fully checked; -strict shows where"
	switch {
	case r.Undecided > 0 && r.Frames == 1:
		return "1 of 1 frame " + remedy
	case r.Undecided > 0:
		return fmt.Sprintf("%d of %d frames %s", r.Undecided, r.Frames, remedy)
	case r.Doubtful:
		return "some wiring " + remedy
	}
	return ""
}

// Programs returns the packages of result that are programs, and have wiring.
func Programs(result *load.Result) []*load.Package { return newSources(result).programs() }

// programs leaves out a package that starts a frame as it is initialised, if another imports it.
func (s *sources) programs() []*load.Package {
	return slices.DeleteFunc(slices.Clone(s.Packages), func(p *load.Package) bool {
		return p.Program == nil || p.Index == nil || !p.Program.Main && s.graph().imported[p.Path]
	})
}

// moduleOf returns the packages of a run as the rules take them.
func moduleOf(s *sources) *rule.Module {
	m := &rule.Module{Sources: s, Hidden: map[suppress.Use]bool{}}
	for _, p := range s.Packages {
		m.Packages = append(m.Packages, &rule.Package{Path: p.Path, Name: p.Name, Module: p.Module, Index: p.Index, Program: p.Program})
	}
	for _, p := range s.programs() {
		program := m.Package(p.Path)
		m.Programs = append(m.Programs, program)
		for path := range p.Index.Paths() {
			linked := m.Package(path)
			linked.Linkers = append(linked.Linkers, program)
		}
	}
	return m
}

// Check returns the findings of a result as the command reports them. Each of others adds more, as for content files.
func (session *Session) Check(result *load.Result, strict bool, others ...func(*Report)) *Report {
	s := newSources(result)
	m := moduleOf(s)
	report := &Report{Hidden: m.Hidden}
	apply := func(chosen func(*rule.Rule) bool) {
		for _, r := range rule.All() {
			m.Report = func(message string, fix *place.Fix, places ...place.Place) {
				if f, ok := s.at(places[0]); ok && !m.Hides(r.Code, places...) {
					f.Fix = s.fix(fix)
					report.Findings = append(report.Findings, f.Saying(r.Code, message))
				}
			}
			if r.RunModule != nil && chosen(r) {
				r.RunModule(m)
			}
		}
	}
	if strict {
		session.hazards(result, report, func() { apply(func(r *rule.Rule) bool { return r.Strict && r.Code != rule.LastCode }) })
	}
	for _, p := range m.Programs {
		report.Frames += p.Program.Frames
		report.Undecided += p.Program.Undecided
		report.Doubtful = report.Doubtful || p.Program.Doubtful
	}
	var moved []movedFinding
	for _, p := range result.Packages {
		for _, use := range p.Hidden {
			m.Hidden[use] = true
		}
		for _, f := range slices.Concat(p.Findings, p.Withheld) {
			switch {
			case !strict && rule.IsStrict(f.Code) || !stands(m, p.Path, f.Detail):
			case f.Detail != nil && f.Detail.At.File != "" && p.Program != nil:
				moved = append(moved, movedFinding{s.move(f), p.Path, m.Package(f.Detail.At.Package)})
			default:
				report.Findings = append(report.Findings, s.move(f))
			}
		}
	}
	report.Findings = append(report.Findings, namingPrograms(moved)...)
	for _, add := range others {
		add(report)
	}
	apply(func(r *rule.Rule) bool { return !r.Strict })
	apply(func(r *rule.Rule) bool { return strict && r.Code == rule.LastCode })
	report.Findings = withoutEchoes(finding.Sorted(report.Findings))
	return report
}

// A movedFinding is found by checking a program, and reported in another package.
type movedFinding struct {
	finding.Finding
	program string
	in      *rule.Package
}

// namingPrograms says which programs have each finding, if others link its package and do not.
func namingPrograms(moved []movedFinding) (named []finding.Finding) {
	for _, f := range moved {
		var programs []string
		for _, same := range moved {
			if finding.Compare(f.Finding, same.Finding) == 0 && !slices.Contains(programs, same.program) {
				programs = append(programs, same.program)
			}
		}
		if slices.ContainsFunc(f.in.Linkers, func(p *rule.Package) bool { return p.HasFrames() && !slices.Contains(programs, p.Path) }) {
			f.Message += " (in " + spell.Some(programs, 3) + ")"
		}
		named = append(named, f.Finding)
	}
	return named
}

// withoutEchoes leaves out what a program says of a whole call, if a package says the same of an argument. That comes about
// when a function is certain by itself only in its own package, which knows of less gameplay than the program.
func withoutEchoes(sorted []finding.Finding) (kept []finding.Finding) {
	for i, f := range sorted {
		if next := sorted[min(i+1, len(sorted)-1)]; f.Fix != nil || f.Message != next.Message || !f.Encloses(next) {
			kept = append(kept, f)
		}
	}
	return kept
}

// stands reports whether the other packages leave a finding true, and for the package with the given path to report.
func stands(m *rule.Module, path string, d *rule.Detail) bool {
	switch {
	case d == nil:
		return true
	case m.Package(d.Owner).Path != "":
		return false
	}
	linkers := m.Package(path).Linkers
	return d.Assumes == "" || !slices.ContainsFunc(linkers, (*rule.Package).HasFrames) ||
		slices.ContainsFunc(linkers, func(p *rule.Package) bool { return slices.Contains(p.Program.Confirms, d.Assumes) })
}

// move puts a finding on the line to change, and gives it the fix that only the command can offer.
func (s *sources) move(f finding.Finding) finding.Finding {
	detail := cmp.Or(f.Detail, new(rule.Detail))
	if at, ok := s.at(detail.At); ok {
		f.Message, f.File, f.Start, f.End = detail.Message, at.File, at.Start, at.End
	} else if detail.At.File != "" { // a line directive names a file that is no Go source
		f.Message = fmt.Sprintf("%s (see %s)", detail.Message, detail.At)
	}
	f.Detail, f.Fix = nil, cmp.Or(f.Fix, s.fix(detail.Fix))
	untested := strings.Fields(detail.Untested)
	if f.Fix != nil && (s.Mentions(append(untested, strings.Fields(detail.Unbuilt)...)...) || s.TestsMention("", untested...)) {
		f.Fix = nil
	}
	return f
}
