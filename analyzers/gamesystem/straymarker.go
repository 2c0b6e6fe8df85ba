package gamesystem

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/marker"
	"github.com/vixvet/vixvet/internal/wiring/program"
)

var strayMarker = &rule.Rule{
	Code:  "VXS0904",
	Title: "A marker comment is misspelt or misplaced",
	Finds: "A comment that is meant as `//vixen:gamesystem`, `//vixen:system` or `//vixen:draw` but has no effect. It is misspelt, has a space in it or has arguments; " +
		"or it is detached, or stands above a `type (...)` group, an alias, a type inside a function, a method or anything else that cannot be a system. " +
		"Also `//vixen:gamesystem` on a function, `//vixen:draw` on a type, and two markers on one declaration.",
	Why: "To the compiler it is just a comment, so the game builds and boots, and the system never runs.",
	Fix: "Corrects the spelling of a marker that is in the right place. Its arguments become a comment. There is no fix if the program adds the system by hand. " +
		"On a function that can be a system, `//vixen:gamesystem` becomes `//vixen:system`.",
	Limits: "Prose that mentions the marker is left alone, as is a marker that is commented out (`// //vixen:gamesystem`). " +
		"A `// remark` may follow the marker on its line.",
	Bad: `// vixen:gamesystem
type Sell struct{}

func NewSell() *Sell { return &Sell{} }

func (*Sell) Update(frame.Tick) error { return nil }
`,
	Good: `//vixen:gamesystem
type Sell struct{}

func NewSell() *Sell { return &Sell{} }

func (*Sell) Update(frame.Tick) error { return nil }
`,
	Run: checkStrayMarkers,
}

func checkStrayMarkers(pass *rule.Pass) {
	for _, s := range pass.Declared.Strays {
		written := strings.Join(strings.Fields(s.Comment.Text), " ")
		var fn *types.Func
		if s.Target == marker.Function {
			fn, _ = pass.Pkg.Scope().Lookup(s.Name).(*types.Func)
		}
		switch {
		case s.Spelling == marker.Unknown:
			pass.Reportf(s.Comment, "%q marks nothing, since vixvet has no such directive; it has only %s, %s and %s", written, marker.Marker, marker.ListedMarker, marker.DrawMarker)
		case s.Spelling == marker.Conflicting:
			pass.Reportf(s.Comment, "%q marks nothing, since %s has %s", written, s.Name, conflict(s))
		case fn != nil && constructs(fn) != "":
			pass.Reportf(s.Comment, "%q marks nothing: it is above the constructor %s; put it above the type %s", written, s.Name, constructs(fn))
		case s.Target.Takes(s.Meant):
			pass.Fixf(s.Comment, respell(pass, s, s.Meant), "%q does not mark %s, so no host or scene can build it: %s", written, s.Name, misspelling(s))
		case !pass.Torn().Displaces(s.Comment.Pos()):
			var fix *analysis.SuggestedFix
			// One that takes the screen is no system to update.
			if fn != nil && marker.FuncRefusal(fn, false) == marker.NotRefused && (!hasFrames(pass) || !takesScreen(fn, pass.Program().Trace)) {
				fix = respell(pass, s, marker.ListedMarker)
			}
			pass.Fixf(s.Comment, fix, "%q marks nothing: %s", written, misplacement(s))
		}
	}
}

func conflict(s marker.Stray) string {
	switch {
	case !s.Target.Takes(s.Meant):
		return "another marker, and cannot have this one; remove it"
	case s.Target == marker.Function:
		return "both markers; keep " + marker.ListedMarker + " to have it update, or " + marker.DrawMarker + " to have it draw"
	}
	return "both markers; keep " + marker.Marker + " to have every host run it, or " + marker.ListedMarker + " to list it in a module or a scene"
}

func misspelling(s marker.Stray) string {
	switch {
	case s.Spelling == marker.Spaced:
		return "the marker has no space in it; write " + s.Meant
	case s.Spelling == marker.WithArguments && s.Target == marker.Function:
		return "the marker takes no arguments; give phase and order where it is listed, as in frame.OfFunc(" + s.Name + ").In(frame.LateUpdate)"
	case s.Spelling == marker.WithArguments:
		return "the marker takes no arguments; give phase and order as blank fields, such as _ frame.InLateUpdate"
	}
	return "the marker is misspelt; write " + s.Meant
}

func misplacement(s marker.Stray) string {
	switch s.Target {
	case marker.Type:
		return s.Name + " is a type; mark it " + marker.ListedMarker + ", and its Draw method is called too"
	case marker.Function:
		return s.Name + " is a function, which runs only where it is listed; write " + marker.ListedMarker + ", and list frame.OfFunc(" + s.Name + ") in a scene or a module"
	case marker.Method:
		return "it is above " + s.Name + "; mark the receiver's type " + marker.ListedMarker + ", or write a function that takes the receiver as a service"
	case marker.Uncallable:
		return "no code can call a function named " + s.Name + "; give it another name"
	case marker.Group:
		return "it is above a group of types; put " + s.Meant + " above each system inside the group"
	case marker.Alias:
		return s.Name + " is an alias; mark the type that it stands for, or a struct that embeds that"
	case marker.LocalType:
		return s.Name + " is a local type, out of the generated code's reach; move it to package level"
	case marker.BlankType:
		return "a type called _ cannot be built; give it a name"
	case marker.Other:
		return "it is above " + s.Name + ", which is not a type or a declared function; put " + s.Meant + " above the system's declaration"
	}
	return "it is detached from any type or function; put " + s.Meant + " on a line of its own directly above one"
}

func respell(pass *rule.Pass, s marker.Stray, meant string) *analysis.SuggestedFix {
	// A line comment would swallow whatever follows a /* block */ on its line.
	if file := pass.Fset.File(s.Comment.Pos()); s.Comment.Text[1] == '*' && !endsLine(file, s.Comment) {
		return nil
	}
	// The host would add once more what the program adds by hand.
	if meant == marker.Marker && hasFrames(pass) && slices.ContainsFunc(pass.Program().Frames, func(f *program.Frame) bool {
		return slices.ContainsFunc(f.Running, func(e *program.Entry) bool {
			return e.Traits.Place().Package == pass.Pkg.Path() && e.Traits.Type.Name() == s.Name
		})
	}) {
		return nil
	}
	text := meant
	if s.Rest != "" {
		text += " // " + strings.TrimSpace(strings.TrimPrefix(s.Rest, "//"))
	}
	return rule.Replace("Respell the marker as "+meant, s.Comment, text)
}

// endsLine reports whether only a line end, of either kind, follows c on the line where it starts.
func endsLine(file *token.File, c *ast.Comment) bool {
	line := file.PositionFor(c.Pos(), false).Line
	return line < file.LineCount() && c.End() < file.LineStart(line+1) && file.LineStart(line+1)-c.End() <= 2
}
