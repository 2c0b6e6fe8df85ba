// Realm is a headless server composed of gameplay modules. It prints its
// composition, and then runs a fight in real time until one creature is left.
// The creatures, their items and the fights are the files under assets.
package main

import (
	"context"
	"embed"
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"log"
	"os"
	"os/signal"
	"time"

	"github.com/vixvet/vixvet/content"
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

//go:embed assets
var files embed.FS

var encounter = flag.String("encounter", "encounters/drakes-lair", "the `address` of the fight to run")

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

type realm struct {
	encounter string
	chronicle *log.Logger
}

func (r realm) OnInitialise(app *host.App) error {
	composition, err := modules().Build()
	if err != nil {
		return err
	}
	r.chronicle.Println(composition)
	assets, err := fs.Sub(files, "assets")
	if err != nil {
		return err
	}
	catalog, err := content.Load(composition, assets)
	if err != nil {
		return err
	}
	fight, ok := content.Get[kernel.Encounter](catalog, r.encounter)
	if !ok {
		return fmt.Errorf("no encounter is at the address %q; see assets/Encounters", r.encounter)
	}
	service.Add(app.Services, kernel.NewWorld(fight, composition.Attributes(), catalog.Tags(), r.chronicle))
	app.Compose(composition)
	return nil
}

func main() {
	flag.Parse()
	if err := serve(); err != nil {
		log.Fatal(err)
	}
}

func serve() error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()

	app, err := host.Start(realm{*encounter, log.New(os.Stdout, "", 0)}, host.LoopOptions(frame.FixedStep(round)))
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
