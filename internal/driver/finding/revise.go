package finding

import "golang.org/x/tools/go/analysis"

// Revise returns a copy of a that lets revise change each diagnostic before the driver gets it.
func Revise(a *analysis.Analyzer, revise func(*analysis.Pass, *analysis.Diagnostic)) *analysis.Analyzer {
	revised := *a
	revised.Run = func(pass *analysis.Pass) (any, error) {
		inner := *pass
		inner.Report = func(d analysis.Diagnostic) {
			revise(pass, &d)
			pass.Report(d)
		}
		return a.Run(&inner)
	}
	return &revised
}
