package program

import (
	"fmt"
	"strings"

	"github.com/vixvet/vixvet/internal/source/place"
)

// judgeGenerated finds the linked packages of other modules whose generated code
// lacks a marked type. Generating the program's own module does not mend those.
func (m *Model) judgeGenerated() {
	module := m.Own().Module
	for _, r := range m.Records() {
		if module == "" || r.Module == module {
			continue
		}
		var (
			names  []string
			places []place.Place
		)
		for _, s := range r.Systems {
			if s.Constructor != nil && s.Constructor.Ungenerated && !s.Place().InTest() {
				names, places = append(names, s.Type.Name()), append(places, s.Place())
			}
		}
		if names == nil {
			continue
		}
		remedy := `run "vixvet gen" in its module`
		if r.Module == "" {
			remedy = "require a version of its module that has its generated files"
		}
		m.add(&Problem{Kind: Ungenerated, Subject: r.Path, Static: r.Path, Culprit: places[0], About: places, Say: func(at string) string {
			return fmt.Sprintf("package %s has no generated code for %s%s, which will be in no frame; %s", r.Path, strings.Join(names, ", "), at, remedy)
		}})
	}
}
