package gamesystem

import (
	"fmt"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/traits"
	"github.com/vixvet/vixvet/internal/wiring/facts"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

// describe returns the finding for the clashes of one system with some that run before it.
func (p *pinner) describe(m *program.Model, clashes []program.Clash) (string, *place.Fix, place.Place) {
	c := clashes[0]
	names := "their names"
	if c.Second.Item != nil {
		names = fmt.Sprintf("the names of modules %s and %s", c.First.Item.Module.Label(), c.Second.Item.Module.Label())
	}
	message := fmt.Sprintf("%s runs after %s only because of %s, though %s", c.Second.Name, c.First.Name, names, c)
	if len(clashes) > 1 {
		var others []string
		for _, other := range clashes[1:] {
			others = append(others, other.First.Name)
		}
		message += ", and likewise after " + spell.Some(others, 3)
	}
	at := c.Second.Place()
	if at.Module == "" {
		at = c.First.Place()
	}

	// More edges than this are better replaced by a phase or a group. A fix edits one file, and the next round does the rest.
	const maxEdges = 16
	var w *edit.EdgeWriter
	for _, c := range clashes[:min(len(clashes), maxEdges)] {
		for _, e := range p.edges(m, c) {
			path := e.In().Package
			if p.writers[path] == nil {
				p.writers[path] = p.writer(path)
			}
			if w == nil || len(w.Edits) == 0 {
				w = p.writers[path].For(e.In())
			}
			if w.Write(e) {
				break
			}
		}
	}
	switch {
	case w != nil && len(w.Edits) > 0:
		return message + "; order them with After or Before", &w.Fix, at
	case !edit.MayName(c.Second.Place().Package, c.First.Traits.Type) && !edit.MayName(c.First.Place().Package, c.Second.Traits.Type):
		return message + "; neither package can name the other's system, so export one, put one in another phase, or have one embed a group that the other has an edge to", nil, at
	}
	return message + "; order them with After or Before, by a group in a package that both import if one should not import the other, or put one in another phase", nil, at
}

// edges returns the edges that would keep the order of a clash, best first.
func (p *pinner) edges(m *program.Model, c program.Clash) []edit.Edge {
	reverses := func(s scene) bool {
		return s.at[c.Second.System.Type] > 0 && s.at[c.Second.System.Type] < s.at[c.First.System.Type]
	}
	if slices.ContainsFunc(p.scenes, reverses) {
		return nil
	}
	var edges []edit.Edge
	pair := []*program.Entry{c.Second, c.First}
	for i, entry := range pair {
		e := edit.Edge{Owner: entry.Traits, Target: pair[1-i].Traits, Before: entry == c.First}
		// An edge in a struct holds wherever its type is listed, so one on the module's declaration is the safer.
		if entry.Item != nil {
			e.Listed = entry.Place()
		}
		if e.Owner.File != "" && e.Target.File != "" && e.In().Module != "" && edit.MayName(e.In().Package, e.Target.Type) && p.mayImport(m, e) && !isEmbedded(m, e) {
			edges = append(edges, e)
		}
	}
	// One that needs no new import comes first.
	if len(edges) == 2 && !m.Imports(edges[0].In().Package, edges[0].Target.Place().Package) && m.Imports(edges[1].In().Package, edges[1].Target.Place().Package) {
		slices.Reverse(edges)
	}
	return edges
}

// isEmbedded reports whether another system would inherit an edge.
func isEmbedded(m *program.Model, e edit.Edge) bool {
	return e.Listed.File == "" && slices.ContainsFunc(m.Records(), func(r *facts.Record) bool { return slices.Contains(r.Embedded, e.Owner.Type) })
}

// mayImport reports whether an edge holds in every build, and needs no import, or one that changes nothing. A new import links
// the target's package, with its declared systems, into whatever links the edge's.
func mayImport(m *rule.Module, model *program.Model, e edit.Edge) bool {
	from, to := m.Package(e.In().Package), m.Package(e.Target.Place().Package)
	both := func(mention func(...string) bool) bool {
		names := func(s *traits.System) bool {
			return mention(s.Type.Name()) || s.Constructor != nil && mention(s.Constructor.Name.Last())
		}
		return names(e.Owner) && names(e.Target) && mention("Load", "Push", "AddEach", "Add", "After", "Before")
	}
	switch inSomeBuilds, linkedInSome := m.Varies(e.Target.Place()); {
	case from.Path == "" || !m.Covers(from.Module), both(m.Mentions), both(func(names ...string) bool { return m.TestsMention("", names...) }):
		return false // a program outside the run, another build or a test may have another order
	case inSomeBuilds && e.In().File != e.Target.File:
		return false
	case from == to || model.Imports(from.Path, e.Target.Place().Package):
		return true
	case linkedInSome || to.Module != from.Module || to.Name == "main" || model.Imports(to.Path, from.Path):
		return false
	}
	boots := []string{"Start", "Play", "AddDeclared", "AddDeclaredFunc"}
	return !slices.ContainsFunc(from.Linkers, func(linker *rule.Package) bool { return !slices.Contains(to.Linkers, linker) }) &&
		(e.Listed.File != "" || !m.Mentions(boots...) && !slices.ContainsFunc(m.Programs, func(p *rule.Package) bool { return m.TestsMention(p.Path, boots...) }))
}
