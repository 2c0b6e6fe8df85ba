package fix

import (
	"fmt"

	"github.com/vixvet/vixvet/runtime/host"
	"github.com/vixvet/vixvet/testdata/src/early/boot"
)

type Returned struct{}

func (Returned) OnInitialise(app *host.App) error {
	// Bring everything in.
	return app.Loop.AddDeclared(app.Services).Err() // want `VXS0902`
}

type Read struct{}

func (Read) OnInitialise(app *host.App) error {
	activation := app.Loop.AddDeclared(app.Services) // want `VXS0902`
	for _, m := range activation.Missing {
		app.Log.Warn(m.String())
	}
	return nil
}

type Helper struct{}

func (Helper) OnInitialise(app *host.App) error {
	if err := boot.Install(app); err != nil { // want `VXS0902`
		return fmt.Errorf("installing: %w", err)
	}
	return nil
}

type Assigned struct{}

func (Assigned) OnInitialise(app *host.App) error {
	err := app.Loop.AddDeclared(app.Services).Err() // want `VXS0902`
	if err != nil {
		return err
	}
	return nil
}
