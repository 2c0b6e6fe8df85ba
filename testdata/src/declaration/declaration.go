// Package declaration declares stats and tags that Build refuses, and odd ones that it takes.
package declaration

import (
	"math"
	"os"
	"strings"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/declaration/declare"
	"github.com/vixvet/vixvet/testdata/src/kit"
)

type Stats struct{}

func (Stats) Name() string { return "Stats" }

func (Stats) Configure(b *gameplay.Builder) {
	b.Attribute("", 0)                                    // want `VXS0956: .*name`
	b.Attribute("A", 5, gameplay.Min(9), gameplay.Max(1)) // want `VXS0956: .*"A"`
	b.Attribute("B", -1, gameplay.Min(0))                 // want `VXS0956: .*"B".*-1`
	b.Attribute("C", 0, gameplay.Max(math.NaN()))         // want `VXS0956: .*"C"`
	declare.Percent(b, "D", 101)                          // want `VXS0956: .*"D".*101.*declare.go:\d+`
	b.Attribute(os.Args[0], 2, gameplay.Max(1))           // want `VXS0956`
	bounds := []gameplay.AttributeOption{gameplay.Min(1)}
	b.Attribute("E", 0, bounds...) // want `VXS0956: .*"E"`

	b.Attribute("Fixed", 1, gameplay.Min(1), gameplay.Max(1))
	b.Attribute("Open", 1, gameplay.Min(math.Inf(-1)), gameplay.Max(math.Inf(1)))
	b.Attribute("Widened", 5, gameplay.Max(1), gameplay.Max(9))
	b.Attribute("Unknown", float64(len(os.Args)), gameplay.Min(5))
	b.Attribute("Third", 1.0/3, gameplay.Max(1.0/3))
	b.Attribute("Truncated", 7/2, gameplay.Max(3))
	declare.Clamped(b, "Clamped", 200)
}

type Tags struct{}

func (Tags) Name() string { return "Tags" }

func (Tags) Configure(b *gameplay.Builder) {
	b.Tag("")                     // want `VXS0956`
	b.Tag("Fine", "State..Dead")  // want `VXS0956: .*State..Dead`
	b.Tag("State.In Combat")      // want `VXS0956: .*In Combat`
	b.Tag(".Lead", "Trail.")      // want `VXS0956: .*Lead` `VXS0956: .*Trail`
	declare.Under(b, "Fire", "")  // want `VXS0956: .*"Fire."`
	b.Tag("Ice.Cold", "ice.Slip") // want `VXS0956: .*Ice.*ice`

	b.Tag("Fine", "État.Brûlé", "Tier-2.a_b")
	for _, name := range []string{"Kept", "", "Not kept"} {
		if name != "" && !strings.Contains(name, " ") {
			b.Tag(name)
		}
	}
	b.Tag(strings.ReplaceAll("Two words", " ", ""))
	//lint:ignore VXS0956 shows the refusal
	b.Tag("Bad tag")
}

type Configured struct {
	Tag    string
	Health float64
}

func (Configured) Name() string { return "Configured" }

func (c Configured) Configure(b *gameplay.Builder) {
	if c.Health == 0 {
		c.Health = 50
	}
	b.Attribute("Health", c.Health, gameplay.Min(1))
	if c.Tag != "" {
		b.Tag(c.Tag)
	}
}

type Burning struct{}

func (Burning) Name() string                  { return "Burning" }
func (Burning) Configure(b *gameplay.Builder) { b.Tag("State.Burning") }

func compositions() {
	kit.Build(Configured{})
	kit.Build(Burning{}, Configured{Tag: "State.Burning"})
	kit.Build(Burning{}, Configured{Tag: "state.Wet"}) // want `VXS0956: .*State.*state`
	kit.Build(Configured{Health: -1})                  // want `VXS0956: .*Health`
}
