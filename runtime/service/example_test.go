package service_test

import (
	"fmt"

	"github.com/vixvet/vixvet/runtime/service"
)

// The key is the static type, so a service for an interface spells it out.
func ExampleAdd() {
	var services service.Registry
	service.Add[Terrain](&services, &Grid{height: 3})

	fmt.Println(service.Must[Terrain](&services).Height())
	_, ok := service.Get[*Grid](&services)
	fmt.Println(ok)
	// Output:
	// 3
	// false
}

func ExampleChild() {
	var game service.Registry
	service.AddValue(&game, Seed(1))
	service.Add(&game, &Grid{height: 3})

	level := service.Child(&game)
	service.AddValue(level, Seed(7))

	fmt.Println(service.Must[Seed](level), service.Must[*Grid](level).Height())
	fmt.Println(service.Must[Seed](&game))
	// Output:
	// 7 3
	// 1
}
