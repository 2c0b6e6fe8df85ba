// Package golangci makes the empty analyzer a plugin of golangci-lint.
package golangci

import (
	"github.com/golangci/plugin-module-register/register"
	"golang.org/x/tools/go/analysis"

	"github.com/vixvet/vixvet/analyzers"
)

func init() {
	register.Plugin("vixvet", func(any) (register.LinterPlugin, error) { return plugin{}, nil })
}

type plugin struct{}

func (plugin) BuildAnalyzers() ([]*analysis.Analyzer, error) { return analyzers.All(), nil }

func (plugin) GetLoadMode() string { return register.LoadModeTypesInfo }
