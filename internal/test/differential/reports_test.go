package differential

import (
	"fmt"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/describe"
	"github.com/vixvet/vixvet/internal/test/differential/games"
)

// mainFrame returns the prediction for the loop that the game runs, as opposed to its scenes.
func (g *trial) mainFrame() *describe.Frame {
	place := ""
	for name, source := range g.Files {
		if before, _, ok := strings.Cut(source, games.BareLoop); ok {
			place = fmt.Sprintf("%s/%s:%d", games.Module, name, 1+strings.Count(before, "\n"))
		}
	}
	for _, f := range g.frames.Frames {
		if f.Host || f.Place == place {
			return f
		}
	}
	return nil
}

// doubts returns all that the prediction admits to not knowing. A loop of unknown origin may be the game's.
func (g *trial) doubts() []string {
	doubts := slices.Clone(g.frames.Unknown)
	for _, f := range g.frames.Frames {
		doubts = append(doubts, f.Unknown...)
	}
	return doubts
}

func (g *trial) hasExactFrame() bool { return g.runs[0].finished() && !g.OpenFrame && len(g.Late) == 0 }

func (g *trial) hasExactModules() bool {
	_, built := g.runs[0].section("modules")
	return built && !g.OpenModules
}

func sorted(names []string) []string { return slices.Sorted(slices.Values(names)) }

func (g *trial) judgeFrame(v *verdict, r run) {
	f := g.mainFrame()
	switch {
	case len(g.Late) > 0: // the report reads the markers, and the game runs its stale code
		return
	case f == nil:
		if !g.OpenFrame || len(g.doubts()) == 0 {
			v.add("no frame is predicted")
		}
		return
	case !r.finished():
		g.judgeFailedFrame(v, f, r)
		return
	}

	var order, certain, missing []string
	var listing strings.Builder
	for _, phase := range f.Phases {
		fmt.Fprintln(&listing, phase.Name)
		for _, s := range phase.Systems {
			fmt.Fprintf(&listing, "  %s\n", s.Name)
			if order = append(order, s.Name); s.Note == "" {
				certain = append(certain, s.Name)
			}
		}
	}
	for _, s := range f.Missing {
		missing = append(missing, s.Name)
	}
	unknown := g.doubts()

	// An open frame is held to the order too, in a run that takes all of its branches.
	if actual, _ := r.section("frame"); !g.OpenFrame || slices.Equal(sorted(order), sorted(r.ran())) {
		if !slices.Equal(order, r.ran()) || listing.String() != actual {
			v.add("wrong order: predicted\n%s", &listing)
		}
	}
	if !g.OpenFrame {
		if len(certain) < len(order) || len(unknown) > 0 {
			v.add("needless doubt: only %v are certain; %v", certain, unknown)
		}
		// An AddDeclared in set-up has a Missing of its own, which the game does not print.
		early := slices.ContainsFunc(g.Mistakes, func(m games.Mistake) bool { return m.Code == "VXS0902" })
		if !early && !slices.Equal(slices.Compact(sorted(missing)), slices.Compact(sorted(r.missing()))) {
			v.add("wrong Missing: predicted %v", missing)
		}
	}
	for _, name := range certain {
		if !slices.Contains(r.ran(), name) && (!g.OpenFrame || !slices.Contains(r.missing(), name)) {
			v.add("wrong frame: %s is certain to run, and does not", name)
		}
	}
	for _, name := range r.ran() {
		if !slices.Contains(order, name) && len(unknown) == 0 {
			v.add("wrong frame: %s runs, and is left out", name)
		}
	}
	if len(f.Problems) > 0 {
		v.add("wrong frame: it runs, despite %v", f.Problems)
	}
}

// judgeFailedFrame requires that an order which cannot be met is foretold in the boot's own words.
func (g *trial) judgeFailedFrame(v *verdict, f *describe.Frame, r run) {
	_, composed := r.section("modules")
	refused := !composed && len(g.modules.Compositions) > 0
	if refused || g.OpenFrame || !slices.ContainsFunc(g.symptoms(r), func(s symptom) bool { return slices.Contains(s.codes, "VXS0908") }) {
		return
	}
	if !r.says(f.Problems) {
		v.add("wrong frame: it fails, and the prediction is %q", f.Problems)
	}
}

func (g *trial) judgeModules(v *verdict, r run) {
	predicted := g.modules.Text(describe.Style{})
	actual, built := r.section("modules")
	switch {
	case g.OpenModules:
		// A line is as it is at run time, or says that it may not be.
		for line := range strings.Lines(predicted) {
			if built && !strings.HasPrefix(line, " ") && !strings.Contains(line, "[") && !strings.Contains(actual, line) {
				v.add("wrong modules: %q is certain, and not there", line)
			}
		}
	case built && predicted != actual:
		v.add("wrong modules: predicted\n%s", predicted)
	case slices.ContainsFunc(g.symptoms(r), func(s symptom) bool { return !r.finished() && s.codes != nil && s.codes[0] >= "VXS0951" }):
		if len(g.modules.Compositions) != 1 || !r.says(g.modules.Compositions[0].Problems) {
			v.add("wrong modules: Build fails, and the prediction is\n%s", predicted)
		}
	}
}

// says reports whether there are problems, and the game printed each.
func (r run) says(problems []string) bool {
	return len(problems) > 0 && !slices.ContainsFunc(problems, func(p string) bool { return !strings.Contains(string(r), p) })
}
