package runtimeapi

import (
	"strings"

	"github.com/vixvet/vixvet/internal/source/symbol"
)

// OnlyReads reports whether name is a function of the standard library that
// neither changes its arguments nor keeps them. Printing a list of tags must
// not make it unknowable.
func OnlyReads(name symbol.Name) bool {
	switch name.Package() {
	case "log", "log/slog":
		return !strings.HasPrefix(name.Last(), "New") && !strings.HasPrefix(name.Last(), "Set")
	case "strings", "strconv", "errors", "math", "path", "path/filepath", "unicode", "cmp":
		switch name.Receiver() + name.Last() {
		case "As", "Map", "Walk", "WalkDir":
			return false
		}
		changes := name.Receiver() == "Builder" || name.Receiver() == "Reader" || strings.HasPrefix(name.Last(), "Append")
		return !changes && !strings.HasSuffix(name.Last(), "Func")
	case "fmt":
		return !strings.Contains(strings.ToLower(name.Last()), "scan")
	}
	switch name {
	case "slices Contains", "slices Index", "slices Equal",
		"reflect TypeOf", "reflect DeepEqual", "encoding/json Marshal", "encoding/json MarshalIndent":
		return true
	}
	return false
}

// An Ending says how a function fails to return.
type Ending uint8

// The endings.
const (
	Returns Ending = iota
	Panics
	Exits
)

// EndingOf knows the functions of the standard library, and of the common
// loggers, that end the program or the test.
func EndingOf(name symbol.Name) Ending {
	last := name.Last()
	switch name.Package() {
	case "log", "github.com/sirupsen/logrus", "go.uber.org/zap", "github.com/charmbracelet/log":
		switch last {
		case "Fatal", "Fatalf", "Fatalln", "Fatalw":
			return Exits
		case "Panic", "Panicf", "Panicln", "Panicw":
			return Panics
		}
	case "testing":
		switch last {
		case "Fatal", "Fatalf", "FailNow", "Skip", "Skipf", "SkipNow":
			return Exits
		}
	}
	if name == "os Exit" || name == "runtime Goexit" {
		return Exits
	}
	return Returns
}
