package runtimeapi

import (
	"go/types"
	"strings"

	"github.com/vixvet/vixvet/internal/source/symbol"
)

// OnlyReads reports whether name is a function of the standard library that
// neither changes its arguments nor keeps them. Printing a list of tags must
// not make it unknowable.
func OnlyReads(name symbol.Name) bool {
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

// NeverReturns reports whether fn is a library's way to end the program or the test.
func NeverReturns(fn *types.Func) bool {
	name := NameOf(fn)
	switch last := fn.Name(); {
	case fn.Signature().Results().Len() > 0:
		return false
	case name.Package() == "log" && strings.HasPrefix(last, "Panic"),
		name.Package() == "testing" && (strings.HasPrefix(last, "Skip") || last == "FailNow"):
		return true
	default:
		// Every logger has these.
		return name == "os Exit" || name == "runtime Goexit" || last == "Fatal" || last == "Fatalf" || last == "Fatalln" || last == "Fatalw"
	}
}
