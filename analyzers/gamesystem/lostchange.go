package gamesystem

import (
	"fmt"
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/vixvet/vixvet/internal/judge/spell"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/rule/edit"
	"github.com/vixvet/vixvet/internal/source/effects"
	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
)

var lostChange = &rule.Rule{
	Code:  "VXS0916",
	Title: "Update or Draw changes a copy of its system",
	Finds: "A system, marked or not, whose `Update` or `Draw` has a value receiver and changes a field of that copy, which nothing then reads. " +
		"Also an `Update` that counts frames or adds up `Tick.Delta` in such a field, even if it goes on to look at the sum: if it compares that, or nothing gives the field a first value.",
	Why: "A value receiver is a copy, made for each call. The next frame starts from the old value again, so a timer never runs out.",
	Fix: "Makes the receiver a pointer, and puts `&` before a literal of the type that is added to a loop in the same file. " +
		"There is no fix if a value of the type is used in some other way that needs the method, or may be in another package, " +
		"nor if the method copies its receiver, or also changes a field of it for its own use.",
	Limits: "A write through a pointer, a map or a slice is not lost. Nor is a copy that is handed on whole, or a field whose address is taken. " +
		"Any other field that the method changes and then reads is taken for a value that is meant to last one frame.",
	Bad: `type Spawner struct{ waited time.Duration }

func (s Spawner) Update(t frame.Tick) error {
	s.waited += t.Delta
	return nil
}
`,
	Good: `type Spawner struct{ waited time.Duration }

func (s *Spawner) Update(t frame.Tick) error {
	s.waited += t.Delta
	return nil
}
`,
	Run: checkLostChanges,
}

func checkLostChanges(pass *rule.Pass) {
	for _, m := range frameMethods(pass) {
		if _, byPointer := m.receiver.Type().Underlying().(*types.Pointer); byPointer {
			continue
		}
		lost, scratch := changesToCopy(pass, m)
		if lost == nil || pass.Torn().Displaces(m.Pos()) {
			continue
		}
		r := rule.Report{At: lost[0].Expr, Message: fmt.Sprintf("%s has a value receiver, so its change to %s is lost when it returns; make the receiver *%s", m, lost[0].Fields(), m.system.Name())}
		if receiver := pass.Place(m.Recv); !receiver.SameLine(pass.Place(r.At)) {
			r.Message += spell.See(receiver.String())
		}
		// With a pointer, what was meant for one call would build up from frame to frame.
		if !slices.ContainsFunc(scratch, func(s effects.Access) bool { return !overlaps(lost, s) }) {
			r.Fix = edit.PointerReceiver(pass, m.FuncDecl, m.system, constructorOf(pass, m))
			for _, maker := range marker.MakersOf(m.system) {
				r.Detail.Unbuilt += " " + maker.Name()
			}
			r.Detail.Unbuilt += " " + m.system.Name()
			if m.Name.Name == "Draw" { // a test that holds it by value would compile, and no longer draw it
				r.Detail.Untested = m.system.Name()
			}
		}
		pass.Report(r)
	}
}

// changesToCopy returns a method's writes to its own copy of the receiver: those
// that were meant to last, and those that the rest of the call makes use of.
func changesToCopy(pass *rule.Pass, m frameMethod) (lost, scratch []effects.Access) {
	own := slices.DeleteFunc(slices.Clone(pass.Source.Effects.Reach(m.FuncDecl)), func(a effects.Access) bool {
		return a.Root != m.receiver || a.IsShared()
	})
	for i, change := range own {
		if change.Use&effects.Write == 0 || len(change.Path) == 0 {
			continue
		}
		var kept, read, readBefore, reset, compared bool
		for j, other := range own {
			if !other.Overlaps(change.Place) {
				continue
			}
			// What stands in the change's own statement is read before it, unless both are a callee's. A call around it comes after.
			after := j > i && (other.Expr.End() > change.In.End() || other.Expr == change.In)
			kept = kept || other.Use&effects.Lend != 0 || len(other.Path) == 0 && other.Use&effects.Share != 0
			kept = kept || after && other.Use&effects.Read != 0 && len(other.Path) > 0 && len(other.Path) < len(change.Path) // the struct around it is copied
			read = read || other.Use&effects.Read != 0 && (after || other.Repeats && (change.Repeats || other.Literal))
			readBefore = readBefore || other.Use&effects.Read != 0 && j < i && other.Expr.End() <= change.In.Pos()
			compared = compared || after && isCompared(pass, other.Expr)
			reset = reset || j < i && other.Use&effects.Assign != 0 && other.Always
		}
		// A sum that is only used may be meant for one frame, if it is a cursor or starts from a value of its own.
		_, steps := change.In.(*ast.IncDecStmt)
		isCursor := steps && readBefore
		isTimer := !reset && m.Name.Name == "Update" && keepsTime(pass, m, change) &&
			(compared || !isCursor && change.Var() != nil && !pass.Source.Effects.FieldsIn(pass.Files, false).Has(change.Var(), effects.Init))
		// The last step of a cursor is of no use, but nor is it meant to last.
		if !kept && (!read && !overlaps(scratch, change) || read && isTimer) {
			lost = append(lost, change)
		} else {
			scratch = append(scratch, change)
		}
	}
	return lost, scratch
}

func overlaps(some []effects.Access, a effects.Access) bool {
	return slices.ContainsFunc(some, func(other effects.Access) bool { return other.Overlaps(a.Place) })
}

// isCompared reports whether e is part of a comparison.
func isCompared(pass *rule.Pass, e ast.Expr) bool {
	for c := range pass.Find(e).Enclosing((*ast.BinaryExpr)(nil)) {
		if c.Node().(*ast.BinaryExpr).Op.Precedence() == token.EQL.Precedence() {
			return true
		}
	}
	return false
}

// keepsTime reports whether a change counts frames or seconds, which is of no use for the length of one frame:
//
//	s.frames++
//	dt := t.Delta.Seconds(); s.left -= dt
func keepsTime(pass *rule.Pass, m frameMethod, change effects.Access) bool {
	if _, counts := change.In.(*ast.IncDecStmt); counts {
		return change.Always
	}
	sources := []ast.Node{change.In}
	for _, a := range pass.Source.Effects.Of(change.In).Accesses {
		for _, origin := range pass.Source.Effects.Of(m.FuncDecl).Origins[a.Root] {
			sources = append(sources, origin)
		}
	}
	return change.Use&effects.Add != 0 && slices.ContainsFunc(sources, func(code ast.Node) bool {
		return slices.ContainsFunc(pass.Source.Effects.Of(code).Accesses, func(a effects.Access) bool {
			return a.Root != nil && runtimeapi.Is(a.Root.Type(), runtimeapi.Frame, "Tick") && a.Fields() == "Delta"
		})
	})
}

// constructorOf returns the constructor of m's system if, outside this package,
// only generated code calls it. Another package may add a listed system by hand.
func constructorOf(pass *rule.Pass, m frameMethod) *types.Func {
	if marked := markedAs(pass, m.system); marked != nil && (!marked.Listed() || pass.Pkg.Name() == "main") {
		return marked.Constructor
	}
	return nil
}

func markedAs(pass *rule.Pass, name *types.TypeName) *marker.Marked {
	if i := slices.IndexFunc(pass.Declared.Marked, func(m *marker.Marked) bool { return m.Name == name }); i >= 0 {
		return pass.Declared.Marked[i]
	}
	return nil
}
