package differential

import (
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/describe"
	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/test/differential/games"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

const wrongReport = "wrong report"

func (v *verdict) wrong(format string, args ...any) { v.add(wrongReport+": "+format, args...) }

func sorted(names []string) []string { return slices.Sorted(slices.Values(names)) }

func running(f *describe.Frame) []*describe.System {
	var all []*describe.System
	for _, phase := range f.Phases {
		all = append(all, phase.Systems...)
	}
	return all
}

// predictions returns what "vixvet frame" shows for a frame that ran.
func (g *trial) predictions(actual shown) []*describe.Frame {
	return slices.DeleteFunc(slices.Clone(g.frames.Frames), func(f *describe.Frame) bool {
		return !slices.ContainsFunc(running(f), func(s *describe.System) bool {
			return strings.Contains(s.Name, games.Anchor) && slices.Contains(actual.systems, s.Name)
		})
	})
}

// mayHaveEdge reports whether a system's coming or going may move the others.
func (g *trial) mayHaveEdge(name string) bool {
	named := func(text string) bool { return strings.HasSuffix(text, name) }
	known := false
	for _, f := range g.frames.Frames {
		for _, s := range append(running(f), f.Missing...) {
			edges := slices.Concat(s.After, s.Before)
			if known = known || named(s.Name); named(s.Name) && len(edges) > 0 || slices.ContainsFunc(edges, named) {
				return true
			}
		}
	}
	return !known
}

// judgeVerdicts requires that the report calls a frame wrong only if there is a finding, and undecided only if there is a doubt.
func (g *trial) judgeVerdicts(v *verdict) {
	shows := g.frames.Problems != nil
	for _, f := range g.frames.Frames {
		shows = shows || f.Verdict == program.Wrong
		if f.Verdict == program.Wrong && g.findings == nil || f.Verdict == program.Undecided && g.doubts == nil {
			v.wrong("the frame of %s is %s, and -strict does not say why", f.Name, f.Verdict)
		}
	}
	if !shows && slices.ContainsFunc(g.findings, func(f finding.Finding) bool { return f.Code == "VXS0901" || f.Code == "VXS0906" }) {
		v.wrong("no frame is wrong, despite the findings")
	}
}

// judgeFrame requires that what the report calls certain runs, in that order, and that nothing else does unless it admits a gap.
func (g *trial) judgeFrame(v *verdict, r run, actual shown) {
	if len(g.Late) > 0 { // the report reads the markers, and the game runs its stale code
		return
	}
	predicted := g.predictions(actual)
	if len(predicted) != 1 {
		if g.doubts == nil {
			v.wrong("%d frames stand for %v", len(predicted), actual.systems)
		}
		return
	}
	f := predicted[0]
	var order, loose []string
	for _, s := range running(f) {
		order = append(order, s.Name)
		if s.Note != "" || slices.ContainsFunc(s.Services, func(s describe.Service) bool { return s.Note != "" }) {
			loose = append(loose, s.Name)
		} else if !slices.Contains(actual.ran, s.Name) {
			v.wrong("%s is certain to run, and does not", s.Name)
		}
	}
	for _, s := range f.Missing { // on one visit to the scene, at least
		if !slices.Contains(r.missing(), s.Name) {
			v.wrong("%s is certain to be missing, and is not", s.Name)
		}
	}
	for _, phase := range f.Phases {
		for _, s := range phase.Systems {
			if p := actual.phaseOf(s.Name); p != "" && p != phase.Name {
				v.wrong("%s runs in %s, not in %s", s.Name, p, phase.Name)
			}
		}
	}
	listed := tally(order)
	for name, times := range tally(actual.ran) {
		if listed[name] == 0 && !slices.Contains(r.missing(), name) && f.Unknown == nil && g.frames.Unknown == nil {
			v.wrong("%s runs, and is left out", name)
		}
		if times != listed[name] {
			loose = append(loose, name)
		}
	}
	if slices.Equal(sorted(order), sorted(actual.ran)) && !slices.ContainsFunc(running(f), isUnordered) {
		loose = nil // the run took every branch
	}
	loose = slices.Compact(sorted(loose))
	certain := func(names []string) []string {
		return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return slices.Contains(loose, name) })
	}
	if !slices.ContainsFunc(loose, g.mayHaveEdge) && !slices.Equal(certain(order), certain(actual.ran)) {
		v.wrong("the order is %v, not %v", actual.ran, order)
	}
}

func isUnordered(s *describe.System) bool { return s.Note != "" && s.Note != "conditional" }

// phaseOf returns the heading above a system in the listing, or "" if it is not there.
func (f shown) phaseOf(name string) string {
	phase := ""
	for line := range strings.Lines(f.listing) {
		if !strings.HasPrefix(line, " ") {
			phase = strings.TrimSpace(line)
		} else if strings.TrimSpace(line) == name {
			return phase
		}
	}
	return ""
}

// judgeModules requires that "vixvet modules" prints what the composition does, or Build's refusal.
func (g *trial) judgeModules(v *verdict, r run) {
	actual, built := r.section("modules")
	refused := !built && slices.ContainsFunc(g.symptoms(r), func(s symptom) bool {
		return slices.ContainsFunc(g.findings, func(f finding.Finding) bool { return f.Code >= "VXS0951" && s.foretoldBy(f) })
	})
	agrees := func(c *describe.Composition) bool {
		if refused {
			return slices.ContainsFunc(c.Problems, func(problem string) bool {
				words, _, _ := strings.Cut(problem, " (see ")
				return strings.Contains(string(r), words)
			})
		}
		text := (&describe.Compositions{Compositions: []*describe.Composition{{Modules: c.Modules}}}).Text(describe.Style{})
		if !strings.Contains(text, "[") {
			return text == actual
		}
		// A module is as it is at run time, or says that it may not be.
		return !slices.ContainsFunc(strings.Split(text, "\n"), func(line string) bool {
			return !strings.HasPrefix(line, " ") && !strings.Contains(line, "[") && !strings.Contains(actual, line)
		})
	}
	if (built || refused) && !slices.ContainsFunc(g.modules.Compositions, agrees) {
		v.wrong("the modules are not\n%s", g.modules.Text(describe.Style{}))
	}
}
