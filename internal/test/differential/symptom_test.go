package differential

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/vixvet/vixvet/internal/driver/finding"
	"github.com/vixvet/vixvet/internal/test/differential/games"
)

// A symptom is something that went wrong in a run.
type symptom struct {
	codes []string // the rules that could have foretold it
	text  string   // a finding that did so has every name in here
}

var (
	doubling = []string{"VXS0901", "VXS0902"}
	losing   = []string{"VXS0404", "VXS0405", "VXS0406", "VXS0904", "VXS0905", "VXS0909", "VXS0911"}
)

// complaints are what a game prints when a rule is broken. The group is the symptom's text.
var complaints = []struct {
	codes string
	fatal bool
	*regexp.Regexp
}{
	{"VXS0906", false, regexp.MustCompile(`(\S+ is not running: .*? not registered)`)},
	{"VXS0913 VXS0902", false, regexp.MustCompile(`(\S+ is not running: it is not declared)`)},
	{"VXS0907", false, regexp.MustCompile(`(one value twice: \S+)`)},
	{"VXS0957", false, regexp.MustCompile(`(no such name: \S+)`)},
	{"VXS0906", true, regexp.MustCompile(`(service.Must.*? not registered)`)},
	{"VXS0914", true, regexp.MustCompile(`service.Add of (\S+) at .* is nil`)},
	{"VXS0917", true, regexp.MustCompile(`(?s)(nil pointer dereference|nil map).*\.Update\(`)},
	{"VXS0957", true, regexp.MustCompile(`(cannot do without \S+)`)},
	{"VXS0907", true, regexp.MustCompile(`: ([^:\n]+ is registered twice)`)},
	{"VXS0908", true, regexp.MustCompile(`(has a cycle, [^;]+|\S+ is ordered \w+ itself|\S+ runs in \w+, so it cannot run \w+ \S+)`)},
	{"VXS0908", true, regexp.MustCompile(`(\S+ names two phases|\S+ is given the phase)`)},
	{"VXS0951", true, regexp.MustCompile(`(stat "\w+" is declared [^;]+)`)},
	{"VXS0952", true, regexp.MustCompile(`(definition \S+ is declared [^;]+)`)},
	{"VXS0953", true, regexp.MustCompile(`(module \S+ depends on \S+ which is not used)`)},
	{"VXS0954", true, regexp.MustCompile(`(\S+ has an empty data contract|definitions .* share the data contract "\w+")`)},
	{"VXS0955", true, regexp.MustCompile(`(module \S+ is used twice)`)},
	{"VXS0956", true, regexp.MustCompile(`(a \w+ has an empty name|has its minimum|starts at)`)},
	{"VXS0956", true, regexp.MustCompile(`(tag ".*" (?:holds a space|has an empty segment)|tags .* differ only in case)`)},
}

// ownModule is the part of a complaint that a finding in a module's helper cannot know.
var ownModule = regexp.MustCompile(`from \w+\)|twice by module \w+`)

// symptoms reads a run. Of one that failed it returns only the cause, since the
// rest may follow from that.
func (g *trial) symptoms(r run) []symptom {
	var found []symptom
	for _, c := range complaints {
		if c.fatal != r.finished() {
			for _, text := range r.matches(c.Regexp) {
				found = append(found, symptom{strings.Fields(c.codes), ownModule.ReplaceAllString(text, "")})
			}
		}
	}
	if !r.finished() {
		if found == nil {
			return []symptom{{nil, "the game fails"}}
		}
		return found
	}

	return append(found, g.silentSymptoms(r)...)
}

// silentSymptoms returns what went wrong, in a run that finished, without a complaint.
func (g *trial) silentSymptoms(r run) []symptom {
	var found []symptom
	frames := r.frames()
	together := func(names ...string) bool {
		return slices.ContainsFunc(frames, func(f shown) bool {
			return !slices.ContainsFunc(names, func(name string) bool { return !slices.Contains(f.systems, name) })
		})
	}
	for _, name := range g.Marked {
		if slices.ContainsFunc(frames, func(f shown) bool { return tally(f.systems)[name] > 1 }) {
			found = append(found, symptom{doubling, name + " runs twice"})
		} else if !together(name) && !slices.Contains(r.missing(), name) {
			found = append(found, symptom{losing, name + " silently never runs"})
		}
	}
	for _, want := range g.Wants {
		if (want.If == "" || together(want.If)) && !r.printed(want.Line) {
			found = append(found, symptom{[]string{want.Code}, "never printed: " + want.Line})
		}
	}
	for _, ends := range g.Edges {
		if !together(ends[:]...) {
			found = append(found, symptom{[]string{"VXS0915"}, ends[0] + " never meets " + ends[1]})
		}
	}
	return found
}

func tally(names []string) map[string]int {
	times := map[string]int{}
	for _, name := range names {
		times[name]++
	}
	return times
}

func (s symptom) foretoldBy(f finding.Finding) bool {
	if !slices.Contains(s.codes, f.Code) {
		return false
	}
	if strings.HasPrefix(f.Message, f.Code+": AddDeclared") || strings.HasPrefix(f.Message, "VXS0911: the composition") {
		return true // it is about a whole set of systems, and names none
	}
	named := games.Name.FindAllString(f.Message+" "+filepath.Base(f.File), -1)
	return !slices.ContainsFunc(games.Name.FindAllString(s.text, -1), func(name string) bool { return !slices.Contains(named, name) })
}
