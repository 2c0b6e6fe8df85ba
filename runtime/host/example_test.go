package host_test

import (
	"fmt"
	"io"
	"log"
	"os"
	"time"

	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

type Warehouse struct{ Crates int }

// In a game, Restock has the marker and "vixvet gen" declares it.
type Restock struct{ warehouse *Warehouse }

func NewRestock(w *Warehouse) *Restock { return &Restock{warehouse: w} }

func (r *Restock) Update(frame.Tick) error {
	r.warehouse.Crates++
	return nil
}

type Shop struct{}

func (Shop) OnInitialise(app *host.App) error {
	service.Add(app.Services, &Warehouse{})
	return nil
}

func ExampleStart() {
	app, err := host.Start(Shop{}, logTo(os.Stdout))
	if err != nil {
		log.Fatal(err)
	}
	if err := app.Loop.Frame(time.Second / 60); err != nil {
		log.Fatal(err)
	}
	fmt.Println("crates:", service.Must[*Warehouse](app.Services).Crates)
	// Output:
	// level=INFO msg="Declared systems: 2 added — Restock, Witness" event=13031
	// crates: 1
}

// No game runs in a play session, so a system whose service nobody contributes stays out.
func ExamplePlay() {
	app, err := host.Play(nil, logTo(os.Stdout))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("missing:", app.Activation().Missing[0].Services)
	// Output:
	// level=INFO msg="Declared systems: 1 added — Witness" event=13031
	// level=WARN msg="host_test.Restock is not running: *host_test.Warehouse is not registered" event=13032
	// missing: [*host_test.Warehouse]
}

type SavedShop struct{ Shop }

func (s SavedShop) OnInitialise(app *host.App) error {
	app.OnClose(func() error { fmt.Println("close the database"); return nil })
	app.OnClose(func() error { fmt.Println("save the game"); return nil })
	return s.Shop.OnInitialise(app)
}

func ExampleApp_OnClose() {
	app, err := host.Start(SavedShop{}, logTo(io.Discard))
	if err != nil {
		log.Fatal(err)
	}
	if err := app.Close(); err != nil {
		log.Fatal(err)
	}
	// Output:
	// save the game
	// close the database
}
