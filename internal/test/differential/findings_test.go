package differential

import (
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/test/differential/games"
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
	for _, r := range g.runs {
		g.judgeFrame(&v, r)
		g.judgeModules(&v, r)
	}
	return v
}

// judgeFindings requires that each finding comes true in every run. A call that
// is wrong whenever it runs need only run once.
func (g *trial) judgeFindings(v *verdict) {
	for _, f := range g.findings {
		borne := 0
		for _, r := range g.runs {
			if slices.ContainsFunc(g.symptoms(r), func(s symptom) bool { return s.foretoldBy(f) }) {
				borne++
			}
		}
		if borne == 0 || borne < len(g.runs) && !slices.Contains(doubling, f.Code) {
			v.add("false finding: %s", f.Message)
		}
	}
}

// judgeSymptoms requires that all that goes wrong was foretold, or could not be.
func (g *trial) judgeSymptoms(v *verdict) {
	for _, s := range g.allSymptoms() {
		hidden := slices.ContainsFunc(g.Mistakes, func(m games.Mistake) bool { return m.Hidden && slices.Contains(s.codes, m.Code) })
		if !hidden && !slices.ContainsFunc(g.findings, s.foretoldBy) {
			v.add("not foretold: %s", s.text)
		}
	}
}

// judgeMistakes requires one finding of the right rule for each planted mistake.
// It also holds the generator to its word: a mistake must do harm.
func (g *trial) judgeMistakes(v *verdict) {
	unclaimed := slices.Clone(g.findings)
	for _, m := range g.Mistakes {
		if !slices.ContainsFunc(g.allSymptoms(), func(s symptom) bool { return slices.Contains(s.codes, m.Code) }) {
			v.add("harmless mistake: %s", m.Kind)
		}
		if i := slices.IndexFunc(unclaimed, func(f finding.Finding) bool { return f.Code == m.Code }); i >= 0 {
			unclaimed = slices.Delete(unclaimed, i, i+1)
		} else if !m.Hidden {
			v.add("missed mistake: %s (%s)", m.Kind, m.Code)
		}
	}
	for _, f := range unclaimed {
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
