package combat

import "github.com/vixvet/vixvet/runtime/gameplay"

const Health = "Health"

var elements = [...]string{"Fire", "Ice"}

type (
	Combat  struct{}
	Stealth struct{}
	Modding struct{ Tags []string }
)

func (Combat) Name() string  { return "Combat" }
func (Stealth) Name() string { return "Stealth" }
func (Modding) Name() string { return "Modding" }

func (Combat) Configure(b *gameplay.Builder) {
	b.Attribute(Health, 1).Tag("State.InCombat")
	for _, e := range elements {
		b.Tag("Damage." + e + ".Burst")
	}
}

func (Stealth) Configure(b *gameplay.Builder)   { b.Tag("State.Hidden") }
func (m Modding) Configure(b *gameplay.Builder) { b.Tag(m.Tags...) }

func Stat(l *gameplay.Layout, name string) gameplay.Attribute {
	a, _ := l.Attribute(name)
	return a
}

func Has(t *gameplay.TagTable, name string) bool {
	_, ok := t.Tag(name)
	return ok
}

// Hidden is for the programs that use Stealth.
func Hidden(t *gameplay.TagTable) gameplay.TagRange { return t.Range("State.Hidden") }
