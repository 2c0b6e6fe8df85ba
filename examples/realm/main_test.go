package main

import (
	"testing"

	"github.com/vixvet/vixvet/examples/realm/auction"
	"github.com/vixvet/vixvet/examples/realm/kernel"
	"github.com/vixvet/vixvet/runtime/gameplay"
)

func TestLotsNeedTheDeclinedAuction(t *testing.T) {
	load := func(config *gameplay.Config) error {
		composition, err := config.Build()
		if err != nil {
			t.Fatal(err)
		}
		_, err = kernel.Load(composition, `!Lot {"Item": "a sword", "Price": 3}`, nil)
		return err
	}
	if load(modules()) == nil {
		t.Error("the realm accepts a !Lot")
	}
	if err := load(modules().Use(auction.Auction{})); err != nil {
		t.Errorf("with Auction: %v", err)
	}
}

func Example() {
	main()
	// Output:
	// Kernel (kernel.Kernel)
	//   needed by   Burning, Combat, Items, Potions
	//   stat        Health = 40, min 0, max 100
	//   tag         State.Alive
	//   tag         State.Dead
	//   definition  !Spawn (kernel.Spawn)
	//   system      kernel.referee in FixedUpdate
	//
	// Items (items.Items)
	//   needs       Kernel
	//   needed by   Combat, Inventory, Potions
	//   tag         Item.Potion
	//   tag         Item.Weapon
	//   definition  !Item (items.Item)
	//
	// Combat (combat.Combat)
	//   needs       Items, Kernel
	//   needed by   Burning
	//   stat        Armour = 0, min 0
	//   tag         Damage.Fire
	//   tag         Damage.Physical
	//   system      combat.Strike in FixedUpdate
	//
	// Burning (burning.Burning)
	//   needs       Combat, Kernel
	//   stat        Flammability = 2, min 0, max 10
	//   system      burning.Burn in FixedUpdate
	//
	// Inventory (inventory.Inventory)
	//   needs       Items
	//   needed by   Potions
	//   stat        BagSlots = 2, min 0
	//   system      inventory.spill in EarlyUpdate
	//
	// Potions (potions.Potions)
	//   needs       Inventory, Items, Kernel
	//   stat        Caution = 20, min 0, max 100
	//   system      potions.drink in FixedUpdate
	//
	// the knight has no room for a tonic
	// the knight hits the drake with a sword, leaving 36
	// the drake hits the knight with its breath, leaving 31
	// the knight burns, leaving 29
	// the knight hits the drake with a sword, leaving 24
	// the drake hits the knight with its breath, leaving 20
	// the knight burns, leaving 18
	// the knight drinks a tonic, rising to 43
	// the knight hits the drake with a sword, leaving 12
	// the drake hits the knight with its breath, leaving 34
	// the knight burns, leaving 32
	// the knight hits the drake with a sword, leaving 0
	// the drake hits the knight with its breath, leaving 23
	// the knight burns, leaving 21
	// the drake falls
}
