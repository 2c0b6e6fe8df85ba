package program

import (
	"math"

	"github.com/vixvet/vixvet/internal/api"
	"github.com/vixvet/vixvet/internal/compose"
	"github.com/vixvet/vixvet/internal/flow"
	"github.com/vixvet/vixvet/internal/order"
	"github.com/vixvet/vixvet/internal/typekey"
)

// A Module is a module as the judge of compositions takes it.
type Module = compose.Module[typekey.Key]

// Conditional is the note on what source shows may or may not happen.
const Conditional = "conditional"

// Plain returns a module with the given items of its own, for the judge. What is
// not known is empty or NaN, as [compose.Report] has it.
func Plain(module *flow.Module, items []*flow.Item) Module {
	path, _ := module.Type.Origin()
	m := Module{ID: module.Type, Name: module.Name.Value, Type: module.Type.Reflected(), Path: path, Note: noteIf(module.Maybe)}
	for _, item := range items {
		note := noteIf(item.Maybe)
		switch item.Kind {
		case api.DependsOn:
			m.Needs = append(m.Needs, compose.Need[typekey.Key]{ID: item.Type, Type: item.Type.Reflected(), Note: note})
		case api.Attribute:
			m.Stats = append(m.Stats, compose.Stat{Name: item.Name.Value, Initial: orNaN(item.Initial), Min: orNaN(item.Min), Max: orNaN(item.Max), Note: note})
		case api.Tag:
			m.Tags = append(m.Tags, compose.Tag{Name: item.Name.Value, Note: note})
		case api.Definition:
			m.Definitions = append(m.Definitions, compose.Definition[typekey.Key]{ID: item.Type, Type: item.Type.Reflected(), Alias: item.Name.Value, Note: note})
		case api.System:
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

func orNaN(n flow.Number) float64 {
	if !n.Known {
		return math.NaN()
	}
	return n.Value
}
