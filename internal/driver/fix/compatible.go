package fix

import (
	"go/token"
	"go/types"
	"sync"

	"github.com/aymanbagabas/go-udiff"
	"golang.org/x/tools/go/analysis"
)

// Compatible returns copies of the analyzers that withhold any fix that clashes
// with an earlier one of theirs, for a driver that applies all fixes at once and
// does not go round again. The next run offers what was withheld.
func Compatible(all ...*analysis.Analyzer) []*analysis.Analyzer {
	offered := &offers{batches: map[variant]*batch{}}
	var copies []*analysis.Analyzer
	for _, a := range all {
		copies = append(copies, Withhold(a, func(pass *analysis.Pass, file *token.File, fix analysis.SuggestedFix) bool {
			return !offered.take(pass, file, fix)
		}))
	}
	return copies
}

// Withhold returns a copy of a whose findings lack the fixes for which unfit is true.
func Withhold(a *analysis.Analyzer, unfit func(*analysis.Pass, *token.File, analysis.SuggestedFix) bool) *analysis.Analyzer {
	wrapped := *a
	wrapped.Run = func(pass *analysis.Pass) (any, error) {
		inner := *pass
		inner.Report = func(d analysis.Diagnostic) {
			if len(d.SuggestedFixes) > 0 && unfit(pass, pass.Fset.File(d.Pos), d.SuggestedFixes[0]) {
				d.SuggestedFixes = nil
			}
			pass.Report(d)
		}
		return a.Run(&inner)
	}
	return &wrapped
}

// offers holds the fixes that analyzers, which run side by side, have offered so far.
type offers struct {
	sync.Mutex
	batches map[variant]*batch
}

// A variant is a file as part of one package: with its tests, or without.
type variant struct {
	pkg  *types.Package
	file *token.File
}

func (o *offers) take(pass *analysis.Pass, file *token.File, fix analysis.SuggestedFix) bool {
	o.Lock()
	defer o.Unlock()
	key := variant{pass.Pkg, file}
	if o.batches[key] == nil {
		src, err := pass.ReadFile(file.Name())
		if err != nil {
			return false // as for cgo's output, which no driver fixes
		}
		o.batches[key] = newBatch(src)
	}
	var edits []udiff.Edit
	for _, e := range fix.TextEdits {
		edits = append(edits, udiff.Edit{Start: file.Offset(e.Pos), End: file.Offset(max(e.Pos, e.End)), New: string(e.NewText)})
	}
	return o.batches[key].take(edits)
}
