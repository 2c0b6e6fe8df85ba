package gameplay_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"log"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/service"
)

type Kernel struct{}

func (Kernel) Name() string { return "Kernel" }

func (Kernel) Configure(b *gameplay.Builder) {
	b.Attribute("Health", 100, gameplay.Min(0), gameplay.Max(100)).Tag("State.Alive")
}

type Combat struct{}

func (Combat) Name() string { return "Combat" }

func (Combat) Configure(b *gameplay.Builder) {
	b.DependsOn(Kernel{}).
		Attribute("Armour", 0).
		Tag("Damage.Fire.Burn", "Damage.Frost").
		Definition(Effect{}).
		System(frame.FixedUpdate, frame.Make(NewStrike))
}

type Inventory struct{ BagSlots float64 }

func (*Inventory) Name() string { return "Inventory" }

func (i *Inventory) Configure(b *gameplay.Builder) { b.Attribute("BagSlots", i.BagSlots) }

type Effect struct{ Damage float64 }

func (Effect) DataContract() string { return "Effect" }

type Strike struct{}

func NewStrike(service.Provider) (*Strike, error) { return &Strike{}, nil }

func (*Strike) Update(frame.Tick) error { return nil }

func compose() *gameplay.Composition {
	c, err := gameplay.NewConfig().Use(Combat{}, &Inventory{BagSlots: 5}, Kernel{}).Build()
	if err != nil {
		log.Fatal(err)
	}
	return c
}

func Example() {
	fmt.Print(compose())
	// Output:
	// Inventory (gameplay_test.Inventory)
	//   stat        BagSlots = 5
	//
	// Kernel (gameplay_test.Kernel)
	//   needed by   Combat
	//   stat        Health = 100, min 0, max 100
	//   tag         State.Alive
	//
	// Combat (gameplay_test.Combat)
	//   needs       Kernel
	//   stat        Armour = 0
	//   tag         Damage.Fire.Burn
	//   tag         Damage.Frost
	//   definition  !Effect (gameplay_test.Effect)
	//   system      gameplay_test.Strike in FixedUpdate
}

// A missing dependency is refused, never pulled in.
func ExampleConfig_Build() {
	_, err := gameplay.NewConfig().Use(Combat{}).Build()
	fmt.Println(err)
	// Output: module Combat depends on gameplay_test.Kernel, which is not used; add it to Use, or drop Combat
}

func ExampleLayout_NewSet() {
	layout := compose().Attributes()
	health, ok := layout.Attribute("Health")
	if !ok {
		log.Fatal("no Health")
	}

	goblin := layout.NewSet()
	goblin.Set(health, goblin.Get(health)-130)
	fmt.Println(goblin.Get(health))
	// Output: 0
}

func ExampleTagTable_Range() {
	tags, err := compose().BakeTags("Damage.Fire.Lava")
	if err != nil {
		log.Fatal(err)
	}

	fire := tags.Range("Damage.Fire")
	for _, name := range []string{"Damage.Fire.Lava", "Damage.Frost"} {
		tag, _ := tags.Tag(name)
		fmt.Println(name, fire.Contains(tag))
	}
	// Output:
	// Damage.Fire.Lava true
	// Damage.Frost false
}

func ExampleComposition_NewDefinition() {
	definition, ok := compose().NewDefinition("Effect")
	if !ok {
		log.Fatal("no module defines !Effect")
	}
	if err := json.Unmarshal([]byte(`{"Damage": 12}`), definition); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%+v\n", definition)
	// Output: &{Damage:12}
}

type Bank struct{}

type Vault struct{ Gold int }

func (Bank) Name() string { return "Bank" }

func (Bank) Configure(b *gameplay.Builder) {
	b.Services(func(r *service.Registry) error {
		service.Add(r, &Vault{Gold: 100})
		return nil
	})
}

// A host calls AddServices by itself. Each registry gets a Vault of its own.
func ExampleBuilder_Services() {
	c, err := gameplay.NewConfig().Use(Bank{}).Build()
	if err != nil {
		log.Fatal(err)
	}
	var east, west service.Registry
	if err := errors.Join(c.AddServices(&east), c.AddServices(&west)); err != nil {
		log.Fatal(err)
	}
	service.Must[*Vault](&east).Gold -= 30
	fmt.Println(service.Must[*Vault](&east).Gold, service.Must[*Vault](&west).Gold)
	// Output: 70 100
}

// Without a host, a composition joins a loop in three steps.
func ExampleComposition_AddServices() {
	c, loop, services := compose(), frame.NewLoop(), new(service.Registry)
	service.Add(services, c.Attributes())
	if err := c.AddServices(services); err != nil {
		log.Fatal(err)
	}
	if err := c.AddSystems(loop, services).Err(); err != nil {
		log.Fatal(err)
	}
	fmt.Print(loop)
	// Output:
	// FixedUpdate
	//   gameplay_test.Strike
}
