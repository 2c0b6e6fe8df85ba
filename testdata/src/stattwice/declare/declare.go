package declare

import (
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/stattwice/stats"
)

func Pool[S ~string](b *gameplay.Builder, name S) {
	b.Attribute(string(name), 1).Attribute("Max"+string(name), 1)
}

func Vitals(b *gameplay.Builder) {
	for _, s := range stats.Vitals {
		b.Attribute(string(s.Name), s.Initial)
	}
}
