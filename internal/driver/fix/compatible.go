package fix

import (
	"go/token"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"
)

// Compatible returns a copy of a that withholds any fix that clashes with an
// earlier one, for a driver that applies all fixes at once and does not go round
// again. The next run offers what was withheld.
func Compatible(a *analysis.Analyzer) *analysis.Analyzer {
	compatible := *a
	compatible.Run = func(pass *analysis.Pass) (any, error) {
		batches := map[*token.File]*batch{}
		take := func(file *token.File, fix analysis.SuggestedFix) bool {
			if batches[file] == nil {
				src, err := pass.ReadFile(file.Name())
				if err != nil {
					return false // as for cgo's output, which no driver fixes
				}
				batches[file] = newBatch(src)
			}
			var edits []udiff.Edit
			for _, e := range fix.TextEdits {
				edits = append(edits, udiff.Edit{Start: file.Offset(e.Pos), End: file.Offset(max(e.Pos, e.End)), New: string(e.NewText)})
			}
			return batches[file].take(edits)
		}

		inner := *pass
		inner.Report = func(d analysis.Diagnostic) {
			if len(d.SuggestedFixes) > 0 && !take(pass.Fset.File(d.Pos), d.SuggestedFixes[0]) {
				d.SuggestedFixes = nil
			}
			pass.Report(d)
		}
		return a.Run(&inner)
	}
	return &compatible
}
