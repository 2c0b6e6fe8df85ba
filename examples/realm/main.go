// Realm is a headless server composed of gameplay modules. It prints its
// composition, and then runs a fight in real time until one side falls.
package main

import (
	"context"
	_ "embed"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"time"

	"github.com/vixvet/vixvet/examples/realm/burning"
	"github.com/vixvet/vixvet/examples/realm/combat"
	"github.com/vixvet/vixvet/examples/realm/inventory"
	"github.com/vixvet/vixvet/examples/realm/items"
	"github.com/vixvet/vixvet/examples/realm/kernel"
	"github.com/vixvet/vixvet/examples/realm/potions"
	"github.com/vixvet/vixvet/runtime/frame"
	"github.com/vixvet/vixvet/runtime/gameplay"
	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/runtime/service"
)

//go:embed realm.vxdef
var content string

const round = 50 * time.Millisecond

// modules is the whole answer to which gameplay the realm has.
func modules() *gameplay.Config {
	return gameplay.NewConfig().Use(
		kernel.Kernel{},
		items.Items{},
		&inventory.Inventory{BagSlots: 2},
		combat.Combat{},
		burning.Burning{},
		potions.Potions{},
		// auction.Auction is declined: this realm has no trade.
	)
}

type realm struct{}

func (realm) OnInitialise(app *host.App) error {
	composition, err := modules().Build()
	if err != nil {
		return err
	}
	fmt.Println(composition)
	world, err := kernel.Load(composition, content, log.New(os.Stdout, "", 0))
	if err != nil {
		return err
	}
	service.Add(app.Services, world)
	app.Compose(composition)
	return nil
}

func main() {
	if err := serve(); err != nil {
		log.Fatal(err)
	}
}

func serve() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	app, err := host.Start(realm{}, host.LoopOptions(frame.FixedStep(round)))
	if err != nil {
		return err
	}
	// A server is strict: it does not run with a system missing.
	if err = app.Activation().Err(); err == nil {
		err = app.Run(ctx, round)
	}
	if errors.Is(err, kernel.ErrOver) {
		err = nil
	}
	return errors.Join(err, app.Close())
}
