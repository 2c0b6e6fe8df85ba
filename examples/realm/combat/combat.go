// Package combat lets creatures hit each other.
package combat

import (
	"github.com/vixvet/vixvet/examples/realm/items"
	"github.com/vixvet/vixvet/examples/realm/kernel"
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/service"
)

const armour = "Armour"

// The kinds of damage. Content refines them, as in Damage.Fire.Breath.
const (
	Physical = "Damage.Physical"
	Fire     = "Damage.Fire"
)

// Combat is the module.
type Combat struct{}

func (Combat) Name() string { return "Combat" }

func (Combat) Configure(b *gameplay.Builder) {
	b.DependsOn(kernel.Kernel{}, items.Items{}).
		Attribute(armour, 0, gameplay.Min(0)).
		Tag(Physical, Fire).
		System(frame.FixedUpdate, frame.Of[Strike]()).
		Services(func(r *service.Registry) error {
			service.Add(r, &Hits{last: map[*kernel.Creature]gameplay.Tag{}})
			return nil
		})
}

// Hits is the module's own service, which modules that depend on Combat may use too.
type Hits struct {
	last map[*kernel.Creature]gameplay.Tag
}

// Last returns the kind of damage that a creature last took.
func (h *Hits) Last(c *kernel.Creature) gameplay.Tag { return h.last[c] }

// Strike has every armed creature hit the next one, once in each round. Armour
// softens physical damage only.
//
//vixen:system
type Strike struct {
	world             *kernel.World
	hits              *Hits
	health, armour    gameplay.Attribute
	weapons, physical gameplay.TagRange
}

func NewStrike(world *kernel.World, layout *gameplay.Layout, hits *Hits) *Strike {
	s := &Strike{world: world, hits: hits, weapons: world.Tags.Range(items.Weapon), physical: world.Tags.Range(Physical)}
	s.health, _ = layout.Attribute(kernel.Health)
	s.armour, _ = layout.Attribute(armour)
	return s
}

func (s *Strike) Update(frame.Tick) error {
	living := s.world.Living()
	for i, attacker := range living {
		target := living[(i+1)%len(living)]
		weapon, _ := items.Find(attacker, s.weapons)
		if weapon == nil || target == attacker {
			continue
		}
		damage, kind := weapon.Power, weapon.Damage.Tag()
		s.hits.last[target] = kind
		if s.physical.Contains(kind) {
			damage = max(damage-target.Stats.Get(s.armour), 0)
		}
		target.Stats.Set(s.health, target.Stats.Get(s.health)-damage)
		s.world.Say("%s hits %s with %s, leaving %v", attacker.Name, target.Name, weapon.Name, target.Stats.Get(s.health))
	}
	return nil
}
