package module

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/rule"
	"github.com/vixvet/vixvet/internal/source/place"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/wiring/interp"
	"github.com/vixvet/vixvet/internal/wiring/ir"
)

var badDeclaration = &rule.Rule{
	Code:  "VXS0956",
	Title: "A stat or a tag is malformed",
	Finds: "A stat with an empty name, a NaN, a minimum above its maximum or an initial value outside them; " +
		"a tag with an empty segment or a space; and two tags of a composition that differ only in case.",
	Why:    "`Build` refuses each of these.",
	Limits: "Silent in test files, and for a value that a condition may have checked before it is declared.",
	Bad:    example("Combat", `b.Attribute("Health", 120, gameplay.Min(0), gameplay.Max(100))`),
	Good:   example("Combat", `b.Attribute("Health", 100, gameplay.Min(0), gameplay.Max(100))`),
	Run: func(pass *rule.Pass) {
		reportItems(pass, func(item *interp.Item) error {
			switch {
			case item.Kind == runtimeapi.Attribute:
				return checkStat(item)
			case item.Kind == runtimeapi.Tag && item.Name.Known:
				return compose.CheckTag(item.Name.Value)
			}
			return nil
		})
		reportRefusals(compose.TagCase)(pass)
	},
}

const unnamed = "a stat"

// checkStat takes whatever is not known of a stat to be all right.
func checkStat(item *interp.Item) error {
	s := compose.Stat{Name: "?", Min: math.Inf(-1), Max: math.Inf(+1)}
	if item.Name.Known {
		s.Name = item.Name.Value
	}
	if item.Min.Known {
		s.Min = item.Min.Value
	}
	if item.Max.Known {
		s.Max = item.Max.Value
	}
	if s.Initial = item.Initial.Value; !item.Initial.Known {
		s.Initial = max(s.Min, min(s.Max, 0))
	}
	err := compose.CheckStat(s)
	if err != nil && !item.Name.Known {
		return errors.New(strings.Replace(err.Error(), `stat "?"`, unnamed, 1))
	}
	return err
}

// reportItems reports the items that are wrong by themselves.
func reportItems(pass *rule.Pass, check func(*interp.Item) error) {
	for _, s := range find(pass, func(t *interp.Trace) []interp.Sighting[error] {
		var seen []interp.Sighting[error]
		for _, module := range t.Modules {
			nth := map[string]int{}
			for _, item := range module.Items {
				if item.Call == nil || item.Doubtful || item.Maybe && hasVariables(item.Node) {
					continue
				}
				if err := check(item); err != nil {
					// A caller may know the name that a helper does not, and yet see the same mistake.
					subject := fmt.Sprint(item.Place(), strings.Replace(err.Error(), "stat "+strconv.Quote(item.Name.Value), unnamed, 1))
					nth[subject]++
					seen = append(seen, interp.Sighting[error]{Event: item.Event, Subject: fmt.Sprint(subject, nth[subject]), Detail: err})
				}
			}
		}
		return seen
	}) {
		r := rule.Report{At: rule.WhereArg(pass, s), Message: s.Detail.Error(), About: []place.Place{s.Place()}}
		if s.Site != s.Call {
			r.Message += " (see " + s.Place().String() + ")"
		}
		pass.Report(r)
	}
}

// hasVariables reports whether a call's arguments use variables, which a
// condition around it may have looked at.
func hasVariables(call *ir.Node) bool {
	return slices.ContainsFunc(call.Kids[1:], func(arg *ir.Node) bool {
		for n := range arg.All() {
			if n.Op == ir.Local || n.Op == ir.Global {
				return true
			}
		}
		return false
	})
}
