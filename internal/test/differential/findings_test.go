package differential

import (
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/driver/finding"
)

// A verdict is the ways in which vixvet and a game disagree.
type verdict []string

func (v *verdict) add(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(*v, text) {
		*v = append(*v, text)
	}
}

func (g *trial) judge() verdict {
	var v verdict
	g.judgeFindings(&v)
	g.judgeSymptoms(&v)
	g.judgeMistakes(&v)
	g.judgeVerdicts(&v)
	for _, r := range g.runs {
		for _, f := range r.frames() {
			g.judgeFrame(&v, r, f)
		}
		g.judgeModules(&v, r)
	}
	g.judgeFixes(&v)
	return v
}

// The ways to disagree that break the promise, and are counted.
const (
	falseFinding = "false finding"
	cleanFailure = "clean under -strict, yet"
)

// whenever is the rules about a call that is wrong whenever it runs, which need not be in every run.
var whenever = []string{"VXS0901", "VXS0902", "VXS0907", "VXS0908", "VXS0951", "VXS0952", "VXS0955"}

// judgeFindings requires that each finding comes true.
func (g *trial) judgeFindings(v *verdict) {
	for _, f := range g.findings {
		borne := 0
		for _, r := range g.runs {
			if slices.ContainsFunc(g.symptoms(r), func(s symptom) bool { return s.foretoldBy(f) }) {
				borne++
			}
		}
		if borne == 0 || borne < len(g.runs) && !slices.Contains(whenever, f.Code) {
			v.add("%s: %s", falseFinding, f.Message)
		}
	}
}

// judgeSymptoms requires that all that goes wrong was foretold, or else that -strict has a doubt.
func (g *trial) judgeSymptoms(v *verdict) {
	for _, s := range g.allSymptoms() {
		switch {
		case g.doubts != nil || slices.ContainsFunc(g.findings, s.foretoldBy):
		case g.findings == nil:
			v.add("%s %s", cleanFailure, s.text)
		default:
			v.add("not foretold: %s", s.text)
		}
	}
}

// found returns whether a plain run finds each planted mistake, and the findings that are left over.
func (g *trial) found() (found []bool, rest []finding.Finding) {
	rest = slices.Clone(g.findings)
	for _, m := range g.Mistakes {
		i := slices.IndexFunc(rest, func(f finding.Finding) bool { return f.Code == m.Code })
		if found = append(found, i >= 0); i >= 0 {
			rest = slices.Delete(rest, i, i+1)
		}
	}
	return found, rest
}

// judgeMistakes requires one finding of the right rule for each mistake that source decides.
// It also holds the generator to its word: a mistake does harm, and nothing else does.
func (g *trial) judgeMistakes(v *verdict) {
	found, rest := g.found()
	unplanted := g.allSymptoms()
	for i, m := range g.Mistakes {
		caused := func(s symptom) bool { return slices.Contains(s.codes, m.Code) }
		if unplanted = slices.DeleteFunc(unplanted, caused); !slices.ContainsFunc(g.allSymptoms(), caused) {
			v.add("harmless mistake: %s", m.Kind)
		}
		if !found[i] && !m.Undecidable {
			v.add("missed mistake: %s (%s)", m.Kind, m.Code)
		}
	}
	for _, s := range unplanted {
		v.add("unplanted mistake: %s", s.text)
	}
	for _, f := range rest {
		v.add("one finding too many: %s", f.Message)
	}
}

func (g *trial) allSymptoms() []symptom {
	var all []symptom
	for _, r := range g.runs {
		all = append(all, g.symptoms(r)...)
	}
	return all
}
