package gamesystem

import (
	"go/token"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/access"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

const byNameCode = "VXS0922"

var byName = &rule.Rule{
	Code:   byNameCode,
	Title:  "Only names order two systems that share data",
	Strict: true,
	Finds: "Two systems of one phase, of which one writes what the other reads or writes, and which nothing but the names of their types, packages or modules puts in order. " +
		"What a system reads and writes is worked out from its code; `Reads` and `Writes` add to that.",
	Why: "To rename one of them, or to move it to another package, may swap the two. The game still boots, and a system sees last frame's data.",
	Fix: "Writes the fewest edges that keep today's order. There is none if a frame runs the two the other way round, or if an import for it would change what a program or a test links. " +
		"An edge in a struct is a blank field, which `encoding/binary` refuses; and a new import has its package initialised earlier.",
	Limits: "Silent for the systems of one list or one module, whose order is written down, and for two that only add to a number. " +
		"Suppress it if either order is right, as for a log or a count of IDs: on the field, the suppression covers all the systems that use it.",
	Bad:  mowing(""),
	Good: mowing("\t_    frame.After[Count]\n"),
	Run: func(pass *rule.Pass) {
		if !pass.Strict() || !hasFrames(pass) || !pass.View().Own().Main {
			return
		}
		// Only the systems of a main package are known to be in no other program.
		own := func(s *traits.System) bool { return s.Place().Package == pass.Pkg.Path() }
		(&pinner{
			scenes:    scenesOf([]*program.Model{pass.Program()}),
			hides:     func(places ...place.Place) bool { return pass.View().Hiding(byNameCode, places...) != nil },
			mayImport: func(_ *program.Model, e edit.Edge) bool { return own(e.Owner) && own(e.Target) },
			writer:    func(string) *edit.EdgeWriter { return edit.NewEdgeWriter(pass.Fset, pass.Files) },
		}).report(pass.ReportAt)
	},
	RunModule: func(m *rule.Module) {
		fset := token.NewFileSet()
		(&pinner{
			scenes:    scenesOf(m.Models()),
			hides:     func(places ...place.Place) bool { return m.Hides(byNameCode, places...) },
			mayImport: func(model *program.Model, e edit.Edge) bool { return mayImport(m, model, e) },
			writer:    func(path string) *edit.EdgeWriter { return edit.NewEdgeWriter(fset, m.Parse(fset, path)) },
		}).report(m.Report)
	},
}

func mowing(edge string) string {
	return `type Barn struct{ Hay int }

//vixen:gamesystem
type Count struct{ barn *Barn }

func NewCount(b *Barn) *Count { return &Count{barn: b} }

func (c *Count) Update(frame.Tick) error {
	fmt.Println(c.barn.Hay)
	return nil
}

//vixen:gamesystem
type Mow struct {
` + edge + `	barn *Barn
}

func NewMow(b *Barn) *Mow { return &Mow{barn: b} }

func (m *Mow) Update(frame.Tick) error {
	m.barn.Hay++
	return nil
}

type Farm struct{}

func (Farm) OnInitialise(app *host.App) error {
	service.Add(app.Services, &Barn{})
	return nil
}

func main() {
	if _, err := host.Start(Farm{}); err != nil {
		log.Fatal(err)
	}
}
`
}

// A pinner finds the systems that only names order, and the edges that would keep them so.
type pinner struct {
	scenes    []scene
	hides     func(...place.Place) bool
	mayImport func(*program.Model, edit.Edge) bool // whether the package that gets an edge may refer to that of its target
	writer    func(path string) *edit.EdgeWriter

	writers map[string]*edit.EdgeWriter // by the path of their package
}

// report reports each system that follows others only by name, once.
func (p *pinner) report(report func(string, *place.Fix, ...place.Place)) {
	told := map[typekey.Key]bool{}
	p.writers = map[string]*edit.EdgeWriter{}
	for _, s := range p.scenes {
		hidden := func(u access.Unit) bool { return p.hides(s.model.Accesses().Suppressible(u)...) }
		s.model.Unordered(s.Frame, hidden, func(clashes []program.Clash) {
			clashes = keep(clashes, func(c program.Clash) bool {
				return c.ByName && (c.First.Place().Module != "" || c.Second.Place().Module != "") &&
					!p.hides(c.First.Place(), c.First.Traits.Place(), c.Second.Place(), c.Second.Traits.Place())
			})
			if len(clashes) > 0 && !told[clashes[0].Second.System.Type] {
				told[clashes[0].Second.System.Type] = true
				report(p.describe(s.model, clashes))
			}
		})
	}
}
