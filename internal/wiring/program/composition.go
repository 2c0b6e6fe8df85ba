package program

import (
	"math"

	"github.com/vixvet/vixvet/internal/judge/compose"
	"github.com/vixvet/vixvet/internal/judge/order"
	"github.com/vixvet/vixvet/internal/source/runtimeapi"
	"github.com/vixvet/vixvet/internal/source/typekey"
	"github.com/vixvet/vixvet/internal/wiring/interp"
)

// A Module is a module as the judge of compositions takes it.
type Module = compose.Module[typekey.Key]

// Conditional is the note on what source shows may or may not happen.
const Conditional = "conditional"

// Plain returns a module with the given items of its own, for the judge. What is
// not known is empty or NaN, as [compose.Report] has it.
func Plain(module *interp.Module, items []*interp.Item) Module {
	path, _ := module.Type.Origin()
	m := Module{ID: module.Type, Name: module.Name.Value, Type: module.Type.Reflected(), Path: path, Note: noteIf(module.Maybe)}
	for _, item := range items {
		note := noteIf(item.Maybe)
		switch item.Kind {
		case runtimeapi.DependsOn:
			m.Needs = append(m.Needs, compose.Need[typekey.Key]{ID: item.Type, Type: item.Type.Reflected(), Note: note})
		case runtimeapi.Attribute:
			m.Stats = append(m.Stats, compose.Stat{Name: item.Name.Value, Initial: orNaN(item.Initial), Min: orNaN(item.Min), Max: orNaN(item.Max), Note: note})
		case runtimeapi.Tag:
			m.Tags = append(m.Tags, compose.Tag{Name: item.Name.Value, Note: note})
		case runtimeapi.Definition:
			m.Definitions = append(m.Definitions, compose.Definition[typekey.Key]{ID: item.Type, Type: item.Type.Reflected(), Alias: item.Name.Value, Note: note})
		case runtimeapi.System:
			s := compose.System{Type: item.System.Type.Reflected(), Phase: order.Phase(-1), Note: note}
			if item.System.HasPhase {
				s.Phase = item.System.Phase
			}
			m.Systems = append(m.Systems, s)
		}
	}
	return m
}

func noteIf(maybe bool) string {
	if maybe {
		return Conditional
	}
	return ""
}

func orNaN(n interp.Number) float64 {
	if !n.Known {
		return math.NaN()
	}
	return n.Value
}
