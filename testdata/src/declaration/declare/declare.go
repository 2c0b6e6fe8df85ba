package declare

import "github.com/vixvet/vixvet/runtime/gameplay"

func Percent(b *gameplay.Builder, name string, initial float64) {
	b.Attribute(name, initial, gameplay.Min(0), gameplay.Max(100))
}

func Under(b *gameplay.Builder, parent string, leaves ...string) {
	for _, leaf := range leaves {
		b.Tag(parent + "." + leaf)
	}
}

func Clamped(b *gameplay.Builder, name string, initial float64) {
	if initial > 100 {
		initial = 100
	}
	Percent(b, name, initial)
}
