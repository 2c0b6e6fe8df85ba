package mods

import (
	"cmp"
	"fmt"

	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/testdata/src/stattwice/declare"
	"github.com/vixvet/vixvet/testdata/src/stattwice/stats"
)

type (
	Combat   struct{}
	Survival struct{}
	Armour   struct{}
	Hardcore struct{ Survival }
	Resource struct{ Stat string }
	Optional struct{ Health bool }
	Prefixed struct{ prefix string }
	Table    struct{}
	Custom   struct{ Declare func(*gameplay.Builder) }
	Lower    struct{}
)

func (Combat) Name() string    { return "Combat" }
func (Survival) Name() string  { return "Survival" }
func (Armour) Name() string    { return "Armour" }
func (Hardcore) Name() string  { return "Hardcore" }
func (Resource) Name() string  { return "Resource" }
func (Optional) Name() string  { return "Optional" }
func (*Prefixed) Name() string { return "Prefixed" }
func (Table) Name() string     { return "Table" }
func (Custom) Name() string    { return "Custom" }
func (Lower) Name() string     { return "Lower" }

func (Combat) Configure(b *gameplay.Builder)      { declare.Pool(b, stats.Health) }
func (Survival) Configure(b *gameplay.Builder)    { declare.Vitals(b) }
func (Armour) Configure(b *gameplay.Builder)      { b.Attribute(stats.Max(stats.Health), 1) }
func (r Resource) Configure(b *gameplay.Builder)  { b.Attribute(cmp.Or(r.Stat, "Mana"), 1) }
func (p *Prefixed) Configure(b *gameplay.Builder) { b.Attribute(fmt.Sprintf("%sHealth", p.prefix), 1) }
func (c Custom) Configure(b *gameplay.Builder)    { c.Declare(b) }
func (Lower) Configure(b *gameplay.Builder)       { b.Attribute("health", 1).Tag("Health") }

func (o Optional) Configure(b *gameplay.Builder) {
	if o.Health {
		b.Attribute("Health", 1)
	}
}

func (Table) Configure(b *gameplay.Builder) {
	for name, initial := range map[string]float64{"Speed": 1, "Health": 2} {
		b.Attribute(name, initial)
	}
}

func NewPrefixed(options ...func(*Prefixed)) *Prefixed {
	p := &Prefixed{}
	for _, option := range options {
		option(p)
	}
	return p
}

func Prefix(s string) func(*Prefixed) { return func(p *Prefixed) { p.prefix = s } }
