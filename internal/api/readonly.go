package api

import (
	"strings"

	"github.com/vixvet/vixvet/internal/ir"
)

// OnlyReads reports whether name is a function of the standard library that
// neither changes its arguments nor keeps them. Printing a list of tags must
// not make it unknowable.
func OnlyReads(name ir.Name) bool {
	switch name.Package() {
	case "strings", "strconv", "errors", "math", "log", "log/slog":
		return !strings.HasPrefix(name.Last(), "New") && name.Last() != "As"
	case "fmt":
		return !strings.Contains(strings.ToLower(name.Last()), "scan")
	}
	switch name {
	case "slices Contains", "slices Index", "slices Equal", "slices Clone", "slices Concat", "slices Values", "slices All",
		"maps Keys", "maps Values", "reflect TypeOf", "reflect DeepEqual":
		return true
	}
	return false
}

// NeverReturns reports whether name is a function of the standard library that ends the program or the test.
func NeverReturns(name ir.Name) bool {
	last := name.Last()
	switch name.Package() {
	case "log":
		return strings.HasPrefix(last, "Fatal") || strings.HasPrefix(last, "Panic")
	case "testing":
		return strings.HasPrefix(last, "Fatal") || strings.HasPrefix(last, "Skip") && last != "Skipped" || last == "FailNow"
	}
	return name == "os Exit" || name == "runtime Goexit"
}
