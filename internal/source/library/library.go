// Package library is the one table of what vixvet knows about functions outside the
// user's modules. A function that has no row may do anything to what it can reach.
//
// A row is a promise, so a test runs the real function beside each: see
// library_test.go here, and TestLibraryModels in package model.
package library

import (
	"fmt"
	"math"
	"path"
	"reflect"
	"runtime"
	"strconv"
	"strings"

	"github.com/vixvet/vixvet/internal/source/symbol"
)

// An Effect is what a function does. Package model carries out each.
type Effect uint8

// The effects of functions that neither change their arguments nor keep them.
// [Effect.OnlyReads] and [Effect.Steers] go by the order of these constants.
const (
	Unknown Effect = iota // it has no row

	Read    // its result follows from its arguments
	Compute // likewise, and the analysis may call the function itself: see [Real]
	Format  // it calls its operands' String and like methods, and returns the text
	Print   // likewise, but it writes the text, perhaps to a writer of the game's
	Exit    // it ends the program, or the test
	Panic
	Goexit
	ExitOnError
	Send  // it writes a log entry, and ends the program if that was begun with Fatal
	Fatal // it begins such an entry

	NewError
	JoinErrors
	IsError
	FirstSet // it returns the first of its arguments that is not zero

	Values // it returns a sequence over a slice or a map
	Keys
	Contains
	Clone
	Concat
	Sorted

	TypeFor
	TypeOf
	DescribeType

	DirFS
	Sub // it returns a folder of a file system
)

// The effects of functions that may change their arguments, or keep them.
const (
	Sort Effect = iota + Sub + 1
	SortFunc
	Reverse
	Once
	OnceFunc
	Go    // it starts a goroutine for which its receiver waits
	Count // it adds to the number of goroutines that its receiver waits for
	Done
	Wait

	Effects // how many there are
)

// Of returns the effect of the function with the given name.
func Of(name symbol.Name) Effect { return table[name] }

// OnlyReads reports whether a function with this effect leaves its arguments as they are, and keeps none.
func (e Effect) OnlyReads() bool { return Unknown < e && e <= Sub }

// Steers reports whether a function with this effect decides when, or whether, its caller goes on.
func (e Effect) Steers() bool { return Exit <= e && e <= Fatal || e == Wait }

// Real returns the function whose effect is [Compute].
func Real(name symbol.Name) reflect.Value { return computed[name] }

// rows lists the members of each package that have each effect.
var rows = map[string]map[Effect]string{
	"cmp":           {FirstSet: "Or", Read: "Compare Less"},
	"encoding/json": {Format: "Marshal MarshalIndent"},
	"errors":        {NewError: "New", JoinErrors: "Join", IsError: "Is"},
	"fmt":           {Format: "Sprint Sprintln", Print: "Print Printf Println Fprint Fprintf Fprintln", NewError: "Errorf"},
	"io/fs":         {Sub: "Sub"},
	"log": {
		Print: "Print Printf Println Logger.Print Logger.Printf Logger.Println",
		Exit:  "Fatal Fatalf Fatalln Logger.Fatal Logger.Fatalf Logger.Fatalln",
		Panic: "Panic Panicf Panicln Logger.Panic Logger.Panicf Logger.Panicln",
	},
	"log/slog": {Print: "Debug Info Warn Error Logger.Debug Logger.Info Logger.Warn Logger.Error"},
	"maps":     {Values: "Values All", Keys: "Keys"},
	"os":       {Exit: "Exit", DirFS: "DirFS"},
	"reflect":  {TypeFor: "TypeFor", TypeOf: "TypeOf", DescribeType: "Type.Elem Type.Name Type.PkgPath Type.String", Read: "DeepEqual"},
	"runtime":  {Goexit: "Goexit"},
	"slices": {
		Values: "Values All", Contains: "Contains", Clone: "Clone Collect", Concat: "Concat", Sorted: "Sorted", Read: "Index Equal",
		Sort: "Sort", SortFunc: "SortFunc SortStableFunc", Reverse: "Reverse",
	},
	"sort":    {Sort: "Strings", SortFunc: "Slice SliceStable"},
	"sync":    {Once: "Once.Do", OnceFunc: "OnceFunc OnceValue OnceValues", Go: "WaitGroup.Go", Count: "WaitGroup.Add", Done: "WaitGroup.Done", Wait: "WaitGroup.Wait"},
	"testing": {Goexit: "common.Fatal common.Fatalf common.FailNow common.Skip common.Skipf common.SkipNow"},

	"golang.org/x/sync/errgroup":   {Go: "Group.Go", Wait: "Group.Wait"},
	"github.com/spf13/cobra":       {ExitOnError: "CheckErr"},
	"github.com/charmbracelet/log": {Exit: "Fatal Fatalf Logger.Fatal Logger.Fatalf"},
	"github.com/rs/zerolog":        {Fatal: "Logger.Fatal", Send: "Event.Msg Event.Msgf Event.Send"},
	"github.com/rs/zerolog/log":    {Fatal: "Fatal"},
	"github.com/sirupsen/logrus": {
		Exit:  "Fatal Fatalf Fatalln Logger.Fatal Logger.Fatalf Logger.Fatalln Entry.Fatal Entry.Fatalf Entry.Fatalln",
		Panic: "Panic Panicf Panicln Logger.Panic Logger.Panicf Logger.Panicln Entry.Panic Entry.Panicf Entry.Panicln",
	},
	"go.uber.org/zap": {
		Exit:  "Logger.Fatal SugaredLogger.Fatal SugaredLogger.Fatalf SugaredLogger.Fatalln SugaredLogger.Fatalw",
		Panic: "Logger.Panic SugaredLogger.Panic SugaredLogger.Panicf SugaredLogger.Panicln SugaredLogger.Panicw",
	},
}

// computable are the functions with which names and bounds are made or tested.
// Each takes and returns strings, numbers, bools or lists of strings.
var computable = []any{
	fmt.Sprintf, math.Inf, math.NaN, path.Base, path.Clean, path.Join, strconv.Itoa, strconv.Quote,
	strings.Contains, strings.EqualFold, strings.Fields, strings.HasPrefix, strings.HasSuffix, strings.Index, strings.Join,
	strings.ReplaceAll, strings.Split, strings.ToLower, strings.ToUpper, strings.Trim, strings.TrimPrefix, strings.TrimSpace, strings.TrimSuffix,
}

var (
	table = map[symbol.Name]Effect{}

	// A file system takes either separator, so the model of filepath.Join is the same on every platform.
	computed = map[symbol.Name]reflect.Value{"path/filepath Join": reflect.ValueOf(path.Join)}
)

func init() {
	for pkg, effects := range rows {
		for effect, members := range effects {
			for member := range strings.FieldsSeq(members) {
				table[symbol.Of(pkg, member)] = effect
			}
		}
	}
	for _, f := range computable {
		pkg, member, _ := strings.Cut(runtime.FuncForPC(reflect.ValueOf(f).Pointer()).Name(), ".")
		computed[symbol.Of(pkg, member)] = reflect.ValueOf(f)
	}
	for name := range computed {
		table[name] = Compute
	}
}

// Reflected are the methods that a library may find by reflection in any part of a value, even one that it has made itself.
var Reflected = strings.Fields(`Error Format GobDecode GoString LogValue MarshalBinary MarshalJSON MarshalText String
	UnmarshalBinary UnmarshalJSON UnmarshalText UnmarshalTOML UnmarshalXML UnmarshalYAML`)

// Methods are those that the standard library, or Ebitengine, looks for in a value, whatever type it is given as.
var Methods = append(strings.Fields("As Close DrawFinalScreen Flush Is LayoutF ReadDir ReadFile ReadFrom Stat Unwrap WriteString WriteTo"), Reflected...)
